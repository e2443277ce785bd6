// A stream from the kiosk that opens itself again when it breaks.
// It is closed while its tab is hidden, as a browser has only six connections to the kiosk for all its tabs.

const SILENCE_MS = 12000; // the kiosk sends something every five seconds

// `hearers` has a function for each kind of event, and `lost` for every break, after which events may have been missed.
// Returns the way to stop.
export function follow(path, retryMs, { lost, ...hearers }) {
  let stream;
  let timer;

  function close() {
    clearTimeout(timer);
    stream?.close();
  }

  function reopenIn(milliseconds) {
    close();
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

  function followTheTab() {
    close();
    if (document.hidden) lost();
    else open();
  }

  document.addEventListener("visibilitychange", followTheTab);
  if (!document.hidden) open();
  return () => {
    document.removeEventListener("visibilitychange", followTheTab);
    close();
  };
}
