// The controls for the table and the house rules. At first they are the few, and those in play.
export default {
  template: `
    <div>
      <p class="warning" role="status">{{ tab.lock }}</p>
      <template v-if="tab.controls.fields.length">
        <h2>The table</h2>
        <div class="fields">
          <nicegui-entry v-for="field in fields" :key="field.id" :field="field" :class="{ wide: field.wide }" />
        </div>
        <button class="more" :aria-expanded="allFields" @click="allFields = !allFields">More of the table</button>
        <h2>House rules</h2>
        <div v-for="rule in rules" :key="rule.id" class="rule">
          <q-toggle :model-value="tab.values[rule.id]" :label="rule.label" :disable="!!tab.lock" dense
                    @update:model-value="tab.change(rule.id, $event)" />
          <p class="aside">{{ rule.help }}</p>
          <div v-if="tab.values[rule.id]" class="fields">
            <nicegui-entry v-for="field in rule.options" :key="field.id" :field="field" class="wide" />
          </div>
        </div>
        <button class="more" :aria-expanded="allRules" @click="allRules = !allRules">More house rules</button>
      </template>
    </div>`,
  inject: ["tab"],
  data: () => ({ allFields: false, allRules: false, seen: new Set() }),
  computed: {
    fields() {
      return this.tab.controls.fields.filter((field) => this.allFields || field.first);
    },
    // One that has been in play stays in sight, to be switched on again.
    rules() {
      return this.tab.controls.switches.filter(({ id }) => this.allRules || this.seen.has(id));
    },
  },
  watch: {
    "tab.opening"() {
      this.seen.clear();
    },
    "tab.controls"({ switches, values }) {
      for (const { id } of switches) if (values[id]) this.seen.add(id);
      const focused = document.activeElement; // Its rule may move to the top.
      if (this.$el.contains(focused)) this.$nextTick(() => focused.focus());
    },
  },
};
