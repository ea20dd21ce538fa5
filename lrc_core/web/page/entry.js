// One control. It shows the tab's value for it, except while it is being typed in.
export default {
  template: `
    <q-select v-if="field.choices?.length" v-bind="look" :model-value="value" :options="field.choices"
              @update:model-value="set" />
    <q-input v-else v-bind="look" :model-value="typed ?? value" :placeholder="value" spellcheck="false"
             autocomplete="off" @update:model-value="type" @blur="typed = null"
             @keydown.up="step($event, 1)" @keydown.down="step($event, -1)">
      <template v-if="plain" #prepend><q-icon name="edit" size="xs" /></template>
      <template v-if="field.steps" #append>
        <q-btn v-for="[word, by, icon] in [['Lower', -1, 'remove'], ['Raise', 1, 'add']]" :icon="icon"
               :aria-label="word + ' ' + field.label.toLowerCase()" flat dense round size="sm" tabindex="-1"
               @click="step($event, by)" />
      </template>
    </q-input>`,
  inject: ["tab"],
  props: { field: Object, plain: Boolean },
  data: () => ({ typed: null }),
  computed: {
    value() {
      return this.tab.values[this.field.id] ?? (this.plain ? this.tab.link.name : "");
    },
    look() {
      const { label, help, hint } = this.field;
      const dress = this.plain ? { borderless: true, "aria-label": label } : { outlined: true, label, hint: hint ?? undefined };
      return { ...dress, dense: true, stackLabel: true, title: help, disable: !!this.tab.lock };
    },
  },
  watch: {
    "tab.opening"() {
      this.typed = null;
    },
  },
  methods: {
    set(value) {
      if (value !== this.value) this.tab.change(this.field.id, value);
    },
    // One that must have a value keeps it while it is empty, and shows it in grey.
    type(typed) {
      this.typed = typed;
      if (typed.trim() || this.field.optional) this.set(typed.trim());
    },
    step(event, by) {
      if (!this.field.steps || !/^-?\d{1,15}$/.test(this.value)) return;
      event.preventDefault();
      this.typed = null;
      this.set(String(Number(this.value) + by));
    },
  },
};
