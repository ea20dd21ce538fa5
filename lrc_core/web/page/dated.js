// What was made from one revision. Under any other it is marked, and its buttons do nothing.
export default {
  template: `
    <fieldset class="dated" :class="{ stale }" :disabled="stale && !usable">
      <p v-if="stale" class="mark"><span>Out of date{{ tab.mistaken ? ": the ruleset has a mistake" : "" }}</span></p>
      <div><slot /></div>
    </fieldset>`,
  inject: ["tab"],
  props: { revision: Number, usable: Boolean },
  computed: {
    stale() {
      return this.revision !== this.tab.revision;
    },
  },
};
