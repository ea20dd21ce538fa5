// The ruleset's mistakes and warnings, each with any change that would mend it.
export default {
  template: `
    <div class="notes" role="alert">
      <div v-for="note in tab.notes" :class="note.kind">
        <p>{{ note.line ? "Line " + note.line + ": " : "" }}{{ note.words }}</p>
        <pre v-if="note.pointer">{{ note.pointer }}</pre>
        <q-btn v-if="note.offer" :label="note.offer[0]" color="primary" unelevated no-caps
               @click="tab.change(note.offer[1], note.offer[2])" />
      </div>
    </div>`,
  inject: ["tab"],
};
