// A feed's text only ever becomes text nodes. The one exception is the notes, which the command has made safe.
"use strict";

const FIRST_ROWS = 30, MORE_ROWS = 120;
// The same as in GalleryContent.swift and gallery.css.
const ROW_HEIGHT = 72, CAPTION_HEIGHT = 84, GAP = 16;

const byID = (id) => document.getElementById(id);
const content = JSON.parse(byID("content").textContent);
const rows = content.sections.flatMap((section) => section.rows);
rows.forEach((row, index) => (row.index = index));
const list = byID("list"), detail = byID("detail"), audio = byID("audio");
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const titleOf = (item) => item.title || "Untitled";
const dateOf = (row) => (row.date ? dateFormat.format(new Date(row.date)) : "");
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/’/g, "'").toLowerCase();
const hash = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) >>> 0, 7);

// Storage may be forbidden to a page from disk.
function remembered(key, value) {
  try {
    if (value) localStorage.setItem("episodes-" + key, value);
    return localStorage.getItem("episodes-" + key);
  } catch {
    return value;
  }
}

// Artwork

function artwork(show, row) {
  const art = make("span", { className: "art", ariaHidden: "true" });
  const words = titleOf(show).replace(/^the\s+/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["♪"];
  const seed = hash(row?.title ?? "");
  art.dataset.letters = words.slice(0, 3).map((word) => [...word][0]).join("").toUpperCase();
  art.style.setProperty("--hue", 185 + (hash(show.title) % 190) + (row ? (seed % 44) - 22 : 0));
  art.style.setProperty("--x", (seed % 101) + "%");
  art.style.setProperty("--y", (seed & 256 ? 0 : 100) + "%");
  art.style.setProperty("--ratio", row?.ratio ?? 1);
  const sources = [row?.image, show.image].filter(Boolean);
  if (sources.length) {
    const image = make("img", { alt: "", loading: "lazy", decoding: "async", src: sources.shift() });
    image.onerror = () => (sources.length ? (image.src = sources.shift()) : image.remove());
    art.append(image);
  }
  return art;
}

// The list

let view, drawnWidth, observer;

function episodeItem(row, section) {
  const show = content.shows[row.show];
  const label = [section.show === undefined && show.title, row.label, row.isVideo && "Video"].filter(Boolean).join(" · ");
  const meta = make("span", { className: "meta faint" },
    make("span", { className: "label" }, label),
    make("span", { className: "date" }, dateOf(row)),
    make("span", { className: "duration" }, row.duration));
  const button = make("button", { className: "episode" + (row.isPlayed ? " played" : "") }, artwork(show, row),
    make("span", { className: "caption" }, make("span", { className: "name", dir: "auto" }, titleOf(row)), meta));
  button.onclick = () => openDetail(row, button);
  return make("li", {}, button);
}

// The command has chosen each card's column for the whole section. What a filter leaves goes in turn.
function cardPlacer(section, shown) {
  const count = Math.max(1, Math.min(section.columns.length, Math.floor(drawnWidth / (drawnWidth < 680 ? 150 : 220))));
  const width = (drawnWidth + GAP) / count - GAP;
  const tops = Array(count).fill(0);
  return (item, index) => {
    const column = shown.length === section.rows.length ? Number(section.columns[count - 1][index]) : index % count;
    Object.assign(item.style, { left: column * (width + GAP) + "px", top: tops[column] + "px", width: width + "px" });
    tops[column] += width / shown[index].ratio + CAPTION_HEIGHT + GAP;
    return Math.max(...tops) - GAP;
  };
}

// Rows are made when their section nears the screen, a batch at a time, so a long list costs little.
function sectionElement(section, shown, isLast) {
  const show = content.shows[section.show];
  const byline = [show?.author !== section.title && show?.author, counted(shown.length, "episode")].filter(Boolean);
  const items = make("ul"), more = make("button", { className: "more", hidden: true });
  const header = make("header", {}, make("div", {},
    make("h2", { dir: "auto" }, section.title ?? (show ? "Untitled" : "All episodes")),
    make("p", { className: "faint" }, byline.join(" · "))));
  const place = view === "masonry" ? cardPlacer(section, shown) : (_, index) => (index + 1) * ROW_HEIGHT;

  function extend(count) {
    const start = items.children.length, end = Math.min(start + count, shown.length);
    for (let index = start; index < end; index++) {
      items.style.height = place(items.appendChild(episodeItem(shown[index], section)), index) + "px";
    }
    more.hidden = end === shown.length;
    more.textContent = `Show more (${(shown.length - end).toLocaleString("en")} left)`;
    // Nothing follows the last section, so it can go on as the page scrolls.
    if (isLast && !more.hidden) observer.observe(more);
    return items.children[start];
  }

  const element = make("section", {}, header, items, more);
  items.style.height = Math.min(shown.length, FIRST_ROWS) * ROW_HEIGHT + "px";
  element.fill = () => {
    element.fill = () => {};
    if (show) header.prepend(artwork(show));
    extend(FIRST_ROWS);
  };
  more.fill = () => extend(MORE_ROWS);
  more.onclick = () => more.fill()?.firstChild.focus();
  // The keyboard must find the next section's rows even before they have been scrolled to.
  element.addEventListener("focusin", () => element.nextSibling?.fill());
  observer.observe(element);
  return element;
}

function draw() {
  const words = folded(byID("filter").value).split(/\s+/).filter(Boolean);
  const matches = (row) => words.every((word) => (row.text ??= folded(`${row.title} ${content.shows[row.show].title}`)).includes(word));
  const found = content.sections.map((section) => [section, section.rows.filter(matches)])
    .filter(([, shown]) => shown.length || !words.length);
  observer?.disconnect();
  observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      target.fill();
    }
  }, { rootMargin: "1200px" });
  drawnWidth = innerListWidth();
  list.className = view;
  list.replaceChildren();
  found.forEach(([section, shown], index) => list.append(sectionElement(section, shown, index === found.length - 1)));
  list.firstChild?.fill();
  if (!found.length) list.append(make("p", { className: "empty" }, words.length ? "No episode matches." : "There are no episodes."));
  const count = found.reduce((sum, [, shown]) => sum + shown.length, 0), all = counted(rows.length, "episode");
  byID("count").textContent = words.length ? `${count.toLocaleString("en")} of ${all}` : `${counted(content.shows.length, "show")} · ${all}`;
}

function innerListWidth() {
  return list.clientWidth - 2 * parseFloat(getComputedStyle(list).paddingLeft);
}

function setView(name) {
  view = name === "masonry" ? name : "table";
  for (const id of ["table", "masonry"]) byID("view-" + id).setAttribute("aria-pressed", id === view);
  draw();
}

// An episode's notes, chapters and player

const waitingForNotes = new Set();
let opened;

// Each file of notes calls this.
function receiveNotes(start, batch) {
  batch.forEach((notes, offset) => (rows[start + offset].notes = notes));
  if (opened?.row.notes && !opened.isFilled) fillDetail();
}

function openDetail(row, opener) {
  const show = content.shows[row.show], file = content.notesFiles[Math.floor(row.index / content.notesPerFile)];
  opened = { row, opener };
  detail.replaceChildren(
    make("button", { id: "close", ariaLabel: "Close", onclick: closeDetail }, "×"), artwork(show, row),
    make("h2", { id: "detail-title", dir: "auto" }, titleOf(row)),
    make("p", { className: "faint" }, [show.title, row.label, dateOf(row), row.duration].filter(Boolean).join(" · ")));
  detail.hidden = false;
  detail.scrollTop = 0;
  byID("close").focus();
  if (row.notes) return fillDetail();
  if (waitingForNotes.has(file)) return;
  waitingForNotes.add(file);
  const script = document.head.appendChild(make("script", { src: file }));
  script.onerror = () => {
    waitingForNotes.delete(file);
    detail.append(make("p", {}, "The notes are missing: keep the assets folder beside this page."));
  };
}

function fillDetail() {
  const { row } = opened, { html, chapters, media, link } = row.notes;
  const canPlay = media && !row.isVideo, video = row.isVideo && (media ?? link);
  const outside = (href, text, className = "") => make("a", { href, className, target: "_blank", rel: "noopener noreferrer" }, text);
  const chapter = ({ startTime, title }) => make("li", {},
    make(canPlay ? "button" : "div", canPlay ? { onclick: () => play(row, startTime) } : {},
      make("span", { className: "faint" }, clock(startTime)), title));
  const notes = make("div", { className: "notes", dir: "auto", innerHTML: html ?? "" });
  for (const anchor of notes.querySelectorAll("a")) anchor.target = "_blank";
  opened.isFilled = true;
  detail.append(make("div", { className: "actions" },
    canPlay && make("button", { id: "play", className: "primary", onclick: () => play(row) }, "Play"),
    video && outside(video, "Watch", "primary"),
    link && link !== video && outside(link, "Episode page")));
  if (chapters.length) detail.append(make("ol", { className: "chapters", ariaLabel: "Chapters" }, ...chapters.slice(0, 1000).map(chapter)));
  detail.append(notes);
}

function closeDetail() {
  detail.hidden = true;
  opened?.opener.focus();
  opened = undefined;
}

function clock(time) {
  const [hours, minutes, seconds] = [time / 3600, (time / 60) % 60, time % 60].map(Math.floor);
  const pad = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds)}`;
}

function play(row, startTime) {
  if (audio.getAttribute("src") !== row.notes.media || audio.error) audio.src = row.notes.media;
  if (startTime !== undefined) audio.currentTime = startTime;
  byID("player").hidden = false;
  byID("playing").textContent = titleOf(row);
  audio.onerror = () => (byID("playing").textContent = "Cannot be played: " + titleOf(row));
  audio.play().catch(() => {});
}

// Controls

function moveFocus(step) {
  const episodes = [...list.querySelectorAll(".episode")];
  episodes[episodes.indexOf(document.activeElement) + step]?.focus();
}

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isInList = event.target.matches(".episode"), isInFilter = event.target.id === "filter";
  if (event.key === "Escape" && opened) closeDetail();
  else if (event.key === "/" && !isInFilter) byID("filter").focus();
  else if (event.key === "ArrowDown" && (isInList || isInFilter)) moveFocus(1);
  else if (event.key === "ArrowUp" && isInList) moveFocus(-1);
  else return;
  event.preventDefault();
};

const root = document.documentElement, darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => (root.dataset.theme = remembered("theme") ?? (darkness.matches ? "dark" : "light"));
darkness.onchange();
byID("theme").onclick = () => (root.dataset.theme = remembered("theme", root.dataset.theme === "dark" ? "light" : "dark"));
for (const id of ["table", "masonry"]) byID("view-" + id).onclick = () => setView(remembered("view", id));
byID("filter").oninput = () => {
  draw();
  scrollTo(0, 0);
};
onresize = () => view === "masonry" && innerListWidth() !== drawnWidth && draw();

document.title = byID("title").textContent = content.title;
setView(location.hash.slice(1) || remembered("view"));
