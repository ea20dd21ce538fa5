// The variants that this browser has kept.
export default {
  template: `
    <section v-show="tab.recent.length" class="recent">
      <h3>Your recent variants</h3>
      <div class="cards">
        <button v-for="{ name, text, at } in tab.recent" class="card" @click="tab.start({ name, text })">
          <b>{{ name }}</b>
          <span>{{ new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) }}</span>
        </button>
      </div>
    </section>`,
  inject: ["tab"],
};
