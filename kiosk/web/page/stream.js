// A stream from the kiosk that opens itself again when it breaks.

const SILENCE_MS = 12000; // the kiosk sends something every five seconds

// `hearers` has a function for each kind of event, and `lost`. Returns the way to stop.
export function follow(path, retryMs, { lost, ...hearers }) {
  let stream;
  let timer;

  function stop() {
    clearTimeout(timer);
    stream?.close();
  }

  function reopenIn(milliseconds) {
    stop();
    lost();
    timer = setTimeout(open, milliseconds);
  }

  // A kiosk that loses power closes nothing, so silence must count as a lost connection.
  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(() => reopenIn(0), SILENCE_MS);
  }

  function open() {
    stream = new EventSource(path);
    expectMore();
    stream.addEventListener("ping", expectMore);
    stream.addEventListener("error", () => reopenIn(retryMs));
    for (const [kind, hear] of Object.entries(hearers)) {
      stream.addEventListener(kind, (event) => {
        expectMore();
        hear(JSON.parse(event.data));
      });
    }
  }

  open();
  return stop;
}
