// The one state of a tab. The browser owns the variant, and each change to it is a new revision.
// The server only answers about a revision, and an answer about an earlier one changes nothing.

const SITE = "Left Center Right";
const RECENT = "lrc-recent";
const SHOWN = "lrc-shown";
const MOST_RECENT = 40;
const ADDRESS_PAUSE = 500; // Browsers refuse a page that rewrites its address too often.
const UNREAD = { fields: [], switches: [], values: {} };

// Storage may be full or forbidden, and the address then still holds the variant.
function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

// The form that link.py reads.
async function packed(link) {
  const stream = new Blob([JSON.stringify(link)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export default {
  template: `<div class="app" :data-shows="shows" :data-view="link.view" :data-back="hasBack"><slot /></div>`,
  emits: ["arrive", "revise", "copied"],
  props: { elsewhere: String }, // The server's address for other machines, if it has one.
  provide() {
    return { tab: this };
  },
  data: () => ({
    link: {},
    changes: [], // From the controls, and not yet in the text.
    revision: 0,
    opening: 0, // The revision at which this variant was opened.
    controls: UNREAD,
    notes: [],
    mistaken: false,
    typed: true, // Whether the text was typed in since the controls last had its values.
    online: true,
    recent: [],
    hasBack: false,
  }),
  computed: {
    shows() {
      return this.link.name === undefined ? "nothing" : this.link.name ? "bench" : "gallery";
    },
    values() {
      return { ...this.controls.values, ...Object.fromEntries(this.changes) };
    },
    // Why the controls cannot be used, if they cannot.
    lock() {
      if (!this.online) return "The server has gone. Your text is kept, and you can go on typing.";
      return this.mistaken && this.typed ? "Mend the ruleset to use these controls." : "";
    },
  },
  mounted() {
    // Chromium drops an entry's state if its address is rewritten while a reload is under way.
    const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (isReloaded && !history.state) history.replaceState(stored("sessionStorage", SHOWN), "");
    addEventListener("popstate", this.arrive);
    this.arrive();
    // NiceGUI makes its socket once its children are mounted.
    queueMicrotask(() => {
      window.socket.on("disconnect", () => (this.online = false));
      window.socket.on("connect", () => {
        if (!this.online) this.shows === "nothing" ? this.arrive() : this.send();
        this.online = true;
      });
    });
  },
  methods: {
    // At an entry of the browser's history. What this tab kept of it is newer than its address.
    arrive() {
      const kept = history.state?.entry && stored("sessionStorage", history.state.entry);
      if (kept) return this.open(kept.link, kept.changes);
      this.link = {};
      store("sessionStorage", SHOWN, null);
      this.$emit("arrive", ++this.revision, location.hash.slice(1));
    },
    unpack(revision, link) {
      if (revision !== this.revision) return;
      this.enter("replaceState");
      this.open(link);
    },
    enter(how, hasBack = false) {
      history[how]({ entry: `lrc-${Date.now()}-${Math.random()}`, hasBack }, "");
    },
    open(link, changes = []) {
      Object.assign(this, { link, changes, controls: UNREAD, notes: [], mistaken: false, typed: true });
      this.hasBack = history.state.hasBack;
      store("sessionStorage", SHOWN, history.state);
      this.recent = stored("localStorage", RECENT) ?? [];
      this.remembered = { name: link.name, text: link.text };
      this.opening = ++this.revision;
      this.save();
      this.send();
    },
    // Another variant, or with no name the gallery. Back returns to this one.
    start(fields, isOwn = false) {
      const game = { good_text: "", answers: [], turn: 0, compared_at: 0 };
      this.enter(this.hasBack ? "replaceState" : "pushState", !fields.name);
      if (this.link.name) this.left = this.remembered;
      if (fields.name && this.isRecent(this.left) && this.left.text !== fields.text) {
        Quasar.Notify.create(`Your variant "${this.left.name}" is kept in the gallery.`);
      }
      this.open({ ...this.link, ...game, ...fields });
      if (isOwn) this.remember();
    },

    type(text) {
      this.link.text = text;
      this.typed = true;
      this.remember();
      this.revise();
    },
    change(control, value) {
      this.changes.push([control, value]);
      this.revise();
    },
    revise() {
      this.revision++;
      this.save();
      this.send();
    },
    send() {
      const { revision, opening, link, changes } = this;
      this.$emit("revise", revision, opening, { ...link }, [...changes]);
    },
    // What the server read. `text` comes only if it wrote the controls' changes into it.
    settle(revision, { name, text, notes, controls, mistaken }) {
      if (revision !== this.revision) return;
      const values = text === null ? this.controls.values : this.values;
      this.controls = controls ?? { ...this.controls, values };
      Object.assign(this, { notes, mistaken, changes: [], typed: this.typed && mistaken });
      Object.assign(this.link, { name, text: text ?? this.link.text });
      if (text !== null || this.isRecent(this.remembered)) this.remember();
      this.save();
    },
    // The parts of the link that are the server's to change: the view, the pin and the game.
    amend(opening, fields) {
      if (opening !== this.opening) return;
      Object.assign(this.link, fields);
      this.save();
    },

    save() {
      document.title = this.link.name ? `${this.link.name} · ${SITE}` : SITE;
      store("sessionStorage", history.state.entry, { link: this.link, changes: this.changes });
      this.addressing ??= setTimeout(this.address, ADDRESS_PAUSE);
    },
    async address() {
      this.addressing = null;
      const { opening } = this;
      const hash = `#${await packed(this.link)}`;
      if (opening === this.opening && this.shows !== "nothing") history.replaceState(history.state, "", hash);
      return hash;
    },
    isRecent(variant) {
      return this.recent.some(({ name, text }) => name === variant?.name && text === variant.text);
    },
    // It takes the place of what it was before this change. Other tabs share the list.
    remember() {
      const { name, text } = this.link;
      const others = (stored("localStorage", RECENT) ?? []).filter((one) =>
        [this.remembered, this.link].every((ours) => one.name !== ours.name || one.text !== ours.text),
      );
      this.remembered = { name, text };
      this.recent = [{ name, text, at: Date.now() }, ...others].slice(0, MOST_RECENT);
      store("localStorage", RECENT, this.recent);
    },

    // Once the text has what the controls show.
    written() {
      return new Promise((resolve) => {
        if (!this.changes.length) return resolve();
        const stop = this.$watch("changes", () => (stop(), resolve()));
      });
    },
    async download() {
      await this.written();
      this.deliver(this.revision, this.link.text, "yaml");
    },
    deliver(revision, text, suffix) {
      if (revision !== this.revision) {
        return Quasar.Notify.create("The variant changed while that was being made, so it was not downloaded.");
      }
      const stem = this.link.name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60);
      const href = URL.createObjectURL(new Blob([text]));
      Object.assign(document.createElement("a"), { href, download: `${stem || "ruleset"}.${suffix}` }).click();
      URL.revokeObjectURL(href);
    },
    async copyLink() {
      await this.written();
      const isOwn = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
      const url = ((isOwn && this.elsewhere) || `${location.origin}/`) + (await this.address());
      const copied = await Quasar.copyToClipboard(url).then(() => true, () => false);
      this.$emit("copied", url, copied, isOwn && !this.elsewhere);
    },
  },
};
