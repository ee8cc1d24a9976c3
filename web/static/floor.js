// Plain enough for any browser, so that one which is too old for the rest can say so.
(function () {
  var hasChromium76 = !!(window.Promise && window.Promise.allSettled);
  var isDisplay = document.documentElement.className.indexOf("display") >= 0;
  var isNewEnough = hasChromium76 && (isDisplay || CSS.supports("aspect-ratio", "1"));
  if (!isNewEnough) document.getElementById("too-old").removeAttribute("hidden");
})();
