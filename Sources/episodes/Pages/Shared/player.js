// The player. A track is { id, title, show, source, position, savePosition(seconds, duration, secondsAgo) }, and may have
// cover, fetchPosition() and onEnd(). The audio element gets the event "trackchange" when another is loaded.

const audio = byID("audio"), speed = byID("speed");
const SPEEDS = [0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3];
const MILLISECONDS_BETWEEN_SAVES = 5000, SECONDS_OF_TOLERANCE = 2, SECONDS_OF_PREVIEW = 60;
const MILLISECONDS_TO_ANSWER = 30000;
const SECONDS_BACK = 15, SECONDS_FORWARD = 30;

let track, savedAt = 0, savedPosition;
// Where the track was to begin, until it has got there. A time before that is not saved, as it would lose the listener's
// place: the element may still be loading, or its server may not let it seek.
let awaitedPosition;
// While a passage is only being sampled, this is { heardSeconds, lastTime }, and nothing is saved.
let preview;
// The promise of the position that the server has, until it comes or the listener goes elsewhere. Nothing is saved
// meanwhile, as that would overwrite what another device has saved.
let awaitedAnswer;
// By the id of each track, its last position until the server has taken that.
const unsentReports = new Map();

// Without a start time, the track goes on from where it was left.
function load(newTrack, startTime, { isPreview = false } = {}) {
  savePosition();
  const isSame = track?.id === newTrack.id;
  if (!isSame || startTime !== undefined) awaitedAnswer = undefined;
  const isUnderWay = isSame && awaitedPosition === undefined && !preview;
  track = newTrack;
  preview = isPreview ? { heardSeconds: 0, lastTime: startTime } : undefined;
  if (!isUnderWay || audio.error) {
    awaitedPosition = startTime ??= isUnderWay ? audio.currentTime : newTrack.position ?? 0;
    savedPosition = undefined;
  }
  if (!isSame || audio.error) audio.src = newTrack.source;
  if (startTime !== undefined) audio.currentTime = startTime;
  byID("player").hidden = false;
  Object.assign(byID("playing"), { textContent: titleOf(track), href: linkTo({ episode: track.id }) });
  audio.dispatchEvent(new Event("trackchange"));
}

function play(newTrack, startTime, options) {
  load(newTrack, startTime, options);
  audio.play().catch(() => {});
}

function togglePlaying() {
  if (audio.error) play(track, awaitedPosition ?? audio.currentTime, { isPreview: Boolean(preview) });
  else if (audio.paused) audio.play().catch(() => {});
  else audio.pause();
}

function seek(time) {
  const position = Math.max(0, Math.min(time, audio.duration || Infinity));
  if (awaitedPosition !== undefined) awaitedPosition = position;
  awaitedAnswer = undefined;
  audio.currentTime = position;
}

const skip = (seconds) => seek(audio.currentTime + seconds);

// A position that has not moved is not saved again, as it would overrule a later one from another device.
async function savePosition() {
  const position = audio.currentTime;
  if (!track || preview || awaitedAnswer || awaitedPosition !== undefined || position === savedPosition) return;
  savedAt = Date.now();
  savedPosition = position;
  const report = { track, position, duration: Number.isFinite(audio.duration) ? audio.duration : undefined, madeAt: savedAt };
  unsentReports.set(track.id, report);
  await sendReport(report);
}

async function sendReport(report, secondsAgo) {
  try {
    await report.track.savePosition(report.position, report.duration, secondsAgo);
    const latest = unsentReports.get(report.track.id);
    if (latest === report) unsentReports.delete(report.track.id);
    // A newer report must not take this one, which was slow to arrive, for another device's.
    else if (latest) latest.madeAt = Date.now();
  } catch {
    // It stays among the unsent ones.
  }
}

// A late report says how old it is, so that it does not replace what another device has saved since.
function resendReports() {
  const resend = (report) => sendReport(report, Math.max(Date.now() - report.madeAt, 0) / 1000);
  return Promise.all([...unsentReports.values()].map(resend));
}

// Whoever goes on listening has moved there for good. A jump is no listening.
function followPreview() {
  const step = audio.currentTime - preview.lastTime;
  if (step > 0 && step < SECONDS_OF_TOLERANCE * audio.playbackRate) preview.heardSeconds += step;
  preview.lastTime = audio.currentTime;
  if (preview.heardSeconds >= SECONDS_OF_PREVIEW) preview = undefined;
}

audio.ontimeupdate = () => {
  if (awaitedPosition !== undefined && audio.played.length) {
    const hasArrived = audio.currentTime >= Math.min(awaitedPosition, audio.duration) - SECONDS_OF_TOLERANCE;
    byID("playing").textContent = (hasArrived ? "" : `Cannot skip to ${clock(awaitedPosition)}: `) + titleOf(track);
    if (hasArrived) awaitedPosition = undefined;
  }
  if (preview) followPreview();
  if (Date.now() - savedAt > MILLISECONDS_BETWEEN_SAVES) savePosition();
};

// A server that never answers must not keep positions from being saved.
function askForPosition() {
  const timeout = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_ANSWER));
  // The server's position is out of date while it lacks this page's.
  const asked = track;
  const answer = resendReports().then(() => (unsentReports.has(asked.id) ? undefined : asked.fetchPosition()));
  return Promise.race([answer.catch(() => undefined), timeout]);
}

// During a pause, the track may have been heard further on another device.
audio.onplay = async () => {
  const pausedAt = savedPosition;
  if (preview || !track.fetchPosition || !(Math.abs(audio.currentTime - pausedAt) < SECONDS_OF_TOLERANCE)) return;
  savedAt = Date.now();
  const answer = (awaitedAnswer = askForPosition()), latest = await answer;
  if (answer !== awaitedAnswer) return;
  awaitedAnswer = undefined;
  if (latest && Math.abs(latest - pausedAt) > SECONDS_OF_TOLERANCE) seek(latest);
  else if (audio.paused) savePosition();
};

audio.onpause = () => audio.ended || savePosition();
audio.onseeked = savePosition;
audio.onerror = () => (byID("playing").textContent = "Cannot be played: " + titleOf(track));
audio.onended = async () => {
  if (preview) return;
  const ended = track;
  awaitedAnswer = undefined;
  await savePosition();
  ended.onEnd?.();
};
addEventListener("pagehide", resendReports);
addEventListener("pagehide", savePosition);
setInterval(resendReports, MILLISECONDS_BETWEEN_SAVES);

byID("playing").onclick = (event) => {
  event.preventDefault();
  goTo({ ...currentPlace(), episode: track.id });
};

speed.append(...SPEEDS.map((rate) => make("option", { value: rate }, rate + "×")));
speed.value = SPEEDS.find((rate) => rate === Number(remembered("speed"))) ?? 1;
speed.onchange = () => (audio.playbackRate = audio.defaultPlaybackRate = Number(remembered("speed", speed.value)));
speed.onchange();
