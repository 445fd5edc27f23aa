/** CodeMirror, in the page's colours. */
import { historyField, indentWithTab, isolateHistory } from '@codemirror/commands';
import { HighlightStyle, type LanguageSupport, syntaxHighlighting } from '@codemirror/language';
import { EditorState, Prec, StateEffect, type Transaction } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LanguageName } from '../../src/judge/languages.js';

const GRAMMARS: Readonly<Record<LanguageName, () => Promise<LanguageSupport>>> = {
  python: async () => (await import('@codemirror/lang-python')).python(),
  javascript: async () => (await import('@codemirror/lang-javascript')).javascript(),
  typescript: async () =>
    (await import('@codemirror/lang-javascript')).javascript({ typescript: true }),
  cpp: async () => (await import('@codemirror/lang-cpp')).cpp(),
  java: async () => (await import('@codemirror/lang-java')).java(),
  c: async () => (await import('@codemirror/lang-cpp')).cpp(),
};

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--mover)' },
  { tag: [tags.number, tags.bool, tags.string], color: 'var(--bad)' },
  { tag: [tags.typeName, tags.className], color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

const TINT = 'color-mix(in srgb, var(--mover) 22%, transparent)';
const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--code-size)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', scrollbarWidth: 'thin' },
  '.cm-cursor': { borderColor: 'var(--ink)' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '.cm-selectionBackground': { background: `${TINT} !important` },
  '.cm-gutters': { background: 'var(--card)', color: 'var(--faint)', border: 'none' },
  '.cm-tooltip, .cm-panels, .cm-foldPlaceholder': {
    background: 'var(--wash)',
    color: 'var(--ink)',
  },
  '.cm-button, .cm-textfield': { background: 'var(--card)', color: 'var(--ink)' },
});

/** Chromium, left to type over coloured text, adds inline styles that the page's policy refuses. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    const { from, to } = state.selection.main;
    if (inputType !== 'insertText' || !data || from === to || state.readOnly) return false;
    const insert = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    const isHandled = state
      .facet(EditorView.inputHandler)
      .some((handle) => handle(view, from, to, data, insert));
    if (!isHandled) view.dispatch(insert());
    return true;
  },
});

const KEPT = { history: historyField };

interface Props {
  label: string;
  /** Give the view another `key` to change this. */
  language: LanguageName;
  text: string;
  /** Without it the text is only to be read. */
  onChange?: (text: string) => void;
  /** By CodeMirror's names for keys. */
  shortcuts?: Readonly<Record<string, () => void>>;
  hidden?: boolean;
  /** Keeps its undo history and its selection while it is off the page. */
  memory?: { saved?: { doc: string } };
}

export function CodeView(props: Props): JSX.Element {
  const { label, language, text, onChange, shortcuts = {}, hidden, memory = {} } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const bindings = Object.keys(shortcuts).map((key) => ({
      key,
      run() {
        latest.current.shortcuts?.[key]();
        return true;
      },
    }));
    // In a shadow root it needs no <style> element, which the page's security policy forbids.
    const root = host.current!.attachShadow({ mode: 'open', delegatesFocus: true });
    const config = {
      doc: text,
      extensions: [
        basicSetup,
        THEME,
        TYPING_OVER,
        syntaxHighlighting(COLORS),
        Prec.high(keymap.of(onChange ? [...bindings, indentWithTab] : [])),
        EditorState.readOnly.of(!onChange),
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onChange?.(state.doc.toString());
        }),
      ],
    };
    const state = memory.saved
      ? EditorState.fromJSON(memory.saved, config, KEPT)
      : EditorState.create(config);
    const editor = new EditorView({ root, parent: root, state });
    view.current = editor;
    // Without its grammar the text is merely plain.
    GRAMMARS[language]().then(
      (grammar) => editor.dispatch({ effects: StateEffect.appendConfig.of(grammar) }),
      () => {},
    );
    return () => {
      memory.saved = editor.state.toJSON(KEPT);
      editor.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const { doc } = view.current!.state;
    if (doc.toString() !== text)
      view.current!.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        annotations: isolateHistory.of('full'),
      });
  }, [text]);

  // The page's shortcuts, and its opening of whatever is pasted, are not meant for this text.
  const keepHere = (event: Event): void => event.stopPropagation();
  return (
    <div
      ref={host}
      class="code-view"
      hidden={hidden}
      onKeyDown={keepHere}
      onPaste={keepHere}
      onDragOver={keepHere}
      onDrop={keepHere}
    />
  );
}
