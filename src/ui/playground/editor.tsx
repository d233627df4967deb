// The scenario in CodeMirror, with its problems in place and the present step marked.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentService, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PlacedProblem } from "../../scenario/format/problem.js";
import { visible } from "../view/playback.js";

interface EditorProps {
  readonly text: string;
  readonly problems: readonly PlacedProblem[];
  /** Where the present step begins. */
  readonly line: number | undefined;
  readonly isHidden: boolean;
  readonly onEdit: (text: string) => void;
}

const FROM_OUTSIDE = Annotation.define<boolean>();
const MOVE_PRESENT_STEP = StateEffect.define<number | undefined>();

/** The mark on the present step's first line. It moves with the text around it, and goes if that is deleted. */
const PRESENT_STEP = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const move = effects.find((effect) => effect.is(MOVE_PRESENT_STEP));
    if (!move) return marks.map(changes);
    return Decoration.set(move.value === undefined ? [] : Decoration.line({ class: "present" }).range(move.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** After `sql: |`, the text must stand further in than its key. CodeMirror's YAML support misses that. */
const BLOCK_INDENT = indentService.of((context, position) => {
  const before = /^([ -]*)[\w-]+: +[|>][-+]? *$/.exec(context.lineAt(position, -1).text)?.[1];
  return before === undefined || context.simulatedBreak !== position ? undefined : before.length + context.unit;
});

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.comment, class: "aside" },
]);

export function Editor({ text, problems, line, isHidden, onEdit }: EditorProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: box.current as HTMLElement,
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightSpecialChars(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        BLOCK_INDENT,
        syntaxHighlighting(COLOURS),
        PRESENT_STEP,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Scenario" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((found) => found.annotation(FROM_OUTSIDE))) onEdit(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    if (view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: FROM_OUTSIDE.of(true),
    });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    view.dispatch(
      setDiagnostics(
        view.state,
        problems.map((problem) => diagnose(problem, view.state.doc)),
      ),
    );
  }, [problems]);

  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const from = line !== undefined && line <= view.state.doc.lines ? view.state.doc.line(line).from : undefined;
    const scroll = from === undefined || view.hasFocus ? [] : [EditorView.scrollIntoView(from, { y: "center" })];
    view.dispatch({ effects: [MOVE_PRESENT_STEP.of(from), ...scroll] });
  }, [line, isHidden, text]);

  const goTo = (problem: PlacedProblem): void => {
    const view = editor.current as EditorView;
    view.dispatch({ selection: { anchor: diagnose(problem, view.state.doc).from }, scrollIntoView: true });
    view.focus();
  };
  return (
    <div class="editor" hidden={isHidden}>
      <div ref={box} />
      <div class="problems" role="alert">
        {problems.slice(0, 20).map((problem) => (
          <button type="button" class="error" onClick={() => goTo(problem)}>
            <b>Line {problem.line}.</b> {visible(problem.message)}
          </button>
        ))}
      </div>
    </div>
  );
}

function diagnose({ line, column, message }: PlacedProblem, document: Text): Diagnostic {
  const { from, to } = document.line(Math.max(1, Math.min(line, document.lines)));
  return { from: Math.min(from + column - 1, to), to, severity: "error", message: visible(message) };
}
