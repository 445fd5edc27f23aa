"""Calls a solution written for LeetCode, with one case on each line of standard input.

Each case runs in a forked copy of this process, which has not yet run any of the solution.
"""
import json, numbers, os, re, sys, threading, traceback, types

text_path, path, name = sys.argv[1:]
with open(text_path, encoding="utf-8") as file:
    source = file.read()
solution = sys.modules["solution"] = types.ModuleType("solution")
solution.__file__ = path

# What a solution may use without importing it. Where two modules share a name, the later wins.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator queue io sys json builtins""".split()


def provide(scope):
    for module in ["typing", *MODULES]:
        exec(f"from {module} import *", scope)
    exec("import " + ", ".join(MODULES), scope)
    if "Sorted" in source or "sortedcontainers" in source:
        try:
            exec("import sortedcontainers; from sortedcontainers import *", scope)
        except ImportError:
            pass


def function_of():
    """The one of the wanted name, or else the class's only public method."""
    if not hasattr(solution, "Solution"):
        return getattr(solution, name, None)
    owner = solution.Solution()
    if hasattr(owner, name):
        return getattr(owner, name)
    public = [key for key in vars(solution.Solution) if not key.startswith("_")]
    members = [getattr(owner, key) for key in public]
    methods = [member for member in members if callable(member) and not isinstance(member, type)]
    return methods[0] if len(methods) == 1 else None


def call(line):
    exec(compile(source, path, "exec"), vars(solution))
    function = function_of()
    if not function:
        sys.stderr.write("[gridmoves: nothing to call]")
        return 1
    answer = function(json.loads(line))
    print("\n" + (str(answer) if isinstance(answer, numbers.Number) else repr(answer)))
    return 0


# How Python 3 complains of what only Python 2 has.
PYTHON_2 = r"""name '(xrange|raw_input|unicode|unichr|basestring|long|cmp|izip|imap|ifilter)' is not defined
    |attribute '(iter(items|keys|values)|has_key|maxint|izip|imap)'|name '(maxint|izip|imap)' from
    |module named '(Queue|sets|StringIO)'|Missing parentheses in call to|'cmp' is an invalid|argument 'cmp'"""


def is_python_2(error):
    if re.search(re.sub(r"\n +", "", PYTHON_2), str(error)):
        return True
    # Under LeetCode's template for Python 2, "/" rounds down and range() is a list.
    has_template = re.search(r"class +Solution *\( *object *\)", source)
    return has_template and isinstance(error, (TypeError, AttributeError)) and re.search(
        r"not float|'(float|range|map|zip|filter|dict_\w+)' object", str(error))


def call_and_exit(line):
    try:
        code = call(line)
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, limit=-20)
        if isinstance(error, NameError) and re.search("'Sorted(List|KeyList|Set|Dict)'", str(error)):
            print('That class needs "pip install sortedcontainers".', file=sys.stderr)
        if is_python_2(error):
            print("This is Python 2, and the judge runs Python 3: on LeetCode, choose Python3.", file=sys.stderr)
        code = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


def run_case(line):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # A recursive search may go as deep as the grid has cells.
    sys.setrecursionlimit(250000)
    threading.stack_size(255 * 2**20)
    thread = threading.Thread(target=call_and_exit, args=[line])
    thread.start()
    thread.join()
    os._exit(1)


provide(vars(solution))
sys.path.append(os.path.dirname(path))
sys.stdout.reconfigure(line_buffering=True)
for line in sys.stdin:
    # Without fork, as on Windows, this process ends with its case and the judge starts another.
    if not hasattr(os, "fork") or os.fork() == 0:
        run_case(line)
    _, status = os.wait()
    if os.WIFSIGNALED(status):
        os.kill(os.getpid(), os.WTERMSIG(status))
    if status != 0:
        os._exit(os.WEXITSTATUS(status) or 1)
    for descriptor in 1, 2:
        os.write(descriptor, b"[gridmoves: case done]")
