// Tells a browser that is too old for the pages. It is no module, and keeps to ES3, so that any browser can run it.

(function () {
  // Chromium 84 brought this, together with gaps in flex boxes. Safari 15.4 and Firefox 98 brought dialogs.
  var hasAnimations = window.Animation && "finished" in window.Animation.prototype;
  if (hasAnimations && window.HTMLDialogElement) return;
  document.documentElement.setAttribute("data-too-old", "");
  document.getElementById("too-old").removeAttribute("hidden");
})();
