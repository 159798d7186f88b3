// Playing the library's episodes: saving their positions, a show's skips, going on in the queue, and coming back.

const mediaOf = (row) => addressWithKey("media/" + encodeURIComponent(row.id));
const canPlay = (row) => row.enclosureURL && !row.isVideo;

// It needs only an id, a title and a show, so it also takes a hit of the spoken search.
function trackOf(row) {
  const path = episodePath(row.id);
  return {
    id: row.id, title: row.title, show: row.show, row, cover: row.cover ?? row.show.cover,
    source: mediaOf(row), position: resumePosition(row),
    savePosition: (positionSeconds, durationSeconds, secondsAgo) =>
      api("POST", path + "/progress", { positionSeconds, durationSeconds, secondsAgo }).catch((error) => {
        showProblem(error);
        // Only what the server has not refused is worth trying again.
        if (!(error.status < 500)) throw error;
      }),
    fetchPosition: () => fetchRow(row.id).then(resumePosition),
    onEnd: () => sleepsAtEnd() || playNextInQueue(row.id).catch(showProblem),
  };
}

// A played episode resumes too, as it may be heard a second time; but not in its last minute.
function resumePosition({ positionSeconds = 0, durationSeconds, isPlayed }) {
  return isPlayed && positionSeconds > durationSeconds - 60 ? 0 : positionSeconds;
}

async function playNextInQueue(endedID) {
  const next = rowsFrom(await get(QUEUE_PATH)).find((row) => row.id !== endedID && canPlay(row));
  if (next) play(trackOf(next));
}

// The episode that this browser last played is back in the player, paused.
async function restoreTrack() {
  const id = remembered("episode"), row = id && (await fetchRow(id).catch(() => undefined));
  if (!row || track || !canPlay(row) || (row.isPlayed && !resumePosition(row))) return;
  load(trackOf(row));
  // It counts as paused here, so that playing asks whether another device has gone further.
  savedPosition = track.position;
}

// What the show's settings skip of the track; undefined until the server has said.
let skips;

audio.addEventListener("trackchange", async () => {
  const loaded = track;
  skips = undefined;
  const reply = await get(feedPath(track.show.id)).catch(() => undefined);
  if (track !== loaded || !reply) return;
  skips = { intro: reply.feeds[0].skippedIntroSeconds, ending: reply.feeds[0].skippedEndingSeconds };
  const hasMore = !(skips.intro >= (audio.duration || track.row.durationSeconds));
  if (!preview && !track.position && audio.currentTime < skips.intro && hasMore) seek(skips.intro);
});

audio.addEventListener("timeupdate", () => {
  if (preview || audio.paused) return;
  if (remembered("episode") !== track.id) remembered("episode", track.id);
  const end = audio.duration - skips?.ending;
  if (end > skips?.intro && audio.currentTime >= end && audio.currentTime < audio.duration && !audio.seeking) seek(audio.duration);
});
