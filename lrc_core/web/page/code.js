// The editor. It shows the tab's text, and the server never speaks to it.
import * as CM from "nicegui-codemirror";

const fromTheTab = CM.Annotation.define();
const mark = CM.StateEffect.define();
const marks = CM.StateField.define({
  create: () => CM.Decoration.none,
  update: (old, { effects, changes }) => effects.find((one) => one.is(mark))?.value ?? old.map(changes),
  provide: (field) => CM.EditorView.decorations.from(field),
});

// A long line goes on under its own start, so that wrapping does not hide the YAML's shape.
const hanging = CM.EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, n) => doc.line(n + 1));
  const hang = ({ from, text }) => {
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), 12) + 2}ch`;
    return CM.Decoration.line({ attributes: { style } }).range(from);
  };
  return CM.Decoration.set(lines.map(hang));
});

export default {
  template: `<div class="code"></div>`,
  inject: ["tab"],
  async mounted() {
    this.yaml = await CM.languages.find(({ name }) => name === "YAML").load();
    this.view = new CM.EditorView({ parent: this.$el });
    this.$watch("tab.opening", this.open, { flush: "sync", immediate: true });
    this.$watch("tab.link.text", this.follow, { flush: "sync" });
    this.$watch("tab.notes", this.annotate, { immediate: true });
  },
  methods: {
    // Afresh, so that Undo cannot bring back another variant.
    open() {
      const extensions = [
        CM.basicSetup,
        this.yaml,
        marks,
        hanging,
        CM.themes.githubLight,
        CM.EditorView.lineWrapping,
        CM.EditorView.contentAttributes.of({ "aria-label": "The ruleset" }),
        CM.keymap.of([CM.indentWithTab]),
        CM.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions[0].annotation(fromTheTab)) this.tab.type(state.doc.toString());
        }),
      ];
      this.view.setState(CM.EditorState.create({ doc: this.tab.link.text, extensions }));
    },
    // Only what differs is replaced, so that the cursor stays.
    follow(text = "") {
      const old = this.view.state.doc.toString();
      if (old === text) return;
      const shorter = Math.min(old.length, text.length);
      let [from, back] = [0, 0];
      while (from < shorter && old[from] === text[from]) from++;
      while (from + back < shorter && old.at(-1 - back) === text.at(-1 - back)) back++;
      const changes = { from, to: old.length - back, insert: text.slice(from, text.length - back) };
      const effects = this.view.hasFocus ? [] : CM.EditorView.scrollIntoView(from, { y: "center" });
      this.view.dispatch({ changes, effects, annotations: fromTheTab.of(true) });
    },
    annotate(notes) {
      const { doc } = this.view.state;
      const marked = notes
        .filter(({ line }) => line)
        .map(({ kind, line, words }) => {
          const look = { class: kind === "mistake" ? "wrong" : "doubtful", attributes: { title: words } };
          return CM.Decoration.line(look).range(doc.line(Math.min(line, doc.lines)).from);
        });
      this.view.dispatch({ effects: mark.of(CM.Decoration.set(marked, true)) });
    },
  },
};
