// Python in a worker of its own, so that the page stays alive whatever it runs. It starts when first used.
live.Python = class {
  #worker;
  #waiting = new Map();
  #calls = 0;
  #loaded = new Map();

  // Start Python if need be, and give it a recorded explorer or exercise.
  load(name) {
    if (!this.#loaded.has(name)) this.#loaded.set(name, this.#send({ name }));
    return this.#loaded.get(name);
  }

  async call(name, method, argument) {
    await this.load(name);
    return this.#send({ name, method, argument });
  }

  // End whatever is running. The next call starts afresh.
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loaded.clear();
    this.#waiting.forEach(({ reject }) => reject(new Error(reason)));
    this.#waiting.clear();
  }

  #send(message) {
    if (location.protocol === "file:") {
      const advice = "Serve the site's folder, as with: python3 -m http.server --bind 127.0.0.1";
      return Promise.reject(new Error(`A page opened as a file cannot run Python. ${advice}`));
    }
    this.#worker ??= this.#start();
    const id = this.#calls++;
    this.#worker.postMessage({ id, ...message });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  #start() {
    const worker = new Worker(new URL("_static/live/worker.js", live.root), { type: "module" });
    const fail = (detail) => {
      console.warn(detail);
      this.stop("Python could not be loaded, or has stopped. Check your connection, and try again.");
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
    worker.onmessage = ({ data: { id, result, error } }) => {
      if (error) return fail(error);
      this.#waiting.get(id).resolve(result);
      this.#waiting.delete(id);
    };
    return worker;
  }
};
