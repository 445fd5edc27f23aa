/** Makes dist/cli/main.js ready to run. */
