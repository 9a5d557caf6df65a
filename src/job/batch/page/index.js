'use strict';
const [view, filter, pickers, sort, falling, compare, size, shown] =
  'view filter pickers sort falling compare size shown'.split(' ').map(byId);
const [controls, back, play, forward, scrub, clock, speed, loop] =
  'controls back play forward scrub clock speed loop'.split(' ').map(byId);

function byId(id) {
  return document.getElementById(id);
}

// ---- Choosing and ordering the cards ----

// A card's facts are its parameters and its measures: a Map from each name to its <dd>.
const cards = [...document.querySelectorAll('figure')].map(element => ({
  element,
  text: `${element.title} ${element.querySelector('figcaption').innerText}`.toLowerCase()
    .replace(/\s+/g, ' '),
  tick: element.querySelector('.tick'),
  facts: new Map([...element.querySelectorAll('dt')].map(dt => [dt.textContent, dt.nextSibling])),
}));
const byText = new Intl.Collator('en', {numeric: true}).compare;

// Numbers come before words, and whatever is undefined comes last in either direction.
function compareFacts(a, b, direction = 1) {
  const rank = dd => !dd || dd.dataset.number === '' ? 2 : dd.dataset.number ? 0 : 1;
  if (rank(a) !== rank(b) || rank(a) === 2) return rank(a) - rank(b);
  return direction * (rank(a) ? byText(a.textContent, b.textContent)
                              : a.dataset.number - b.dataset.number);
}

function addPicker(name, facts) {
  const values = new Set(facts.sort(compareFacts).map(dd => dd.textContent));
  if (values.size < 2 && facts.length === cards.length) return;
  const label = document.createElement('label'), select = document.createElement('select');
  select.name = `pick ${name}`;
  select.dataset.fact = name;
  select.add(new Option('all', ''));
  for (const value of values) select.add(new Option(value, value));
  label.append(name, select);
  pickers.append(label);
}

for (const name of new Set(cards.flatMap(card => [...card.facts.keys()]))) {
  const facts = cards.map(card => card.facts.get(name)).filter(Boolean);
  sort.add(new Option(name, name));
  if (facts[0].className === 'parameter') addPicker(name, facts);
}

// The whole phrase, if any card has it, so that "mass = 1" finds neither 10 nor "1 ... mass".
function textMatcher() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(' ').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const whole = new RegExp(phrase + (/\d$/.test(phrase) ? '(?!\\.?\\d)' : ''));
  if (cards.some(card => whole.test(card.text))) return card => whole.test(card.text);
  return card => words.every(word => card.text.includes(word));
}

// With "Only ticked" the ticks alone decide, so that clips picked one after another meet.
function applyView() {
  const matches = textMatcher();
  const picks = [...pickers.querySelectorAll('select')].filter(select => select.value);
  const picked = card =>
    picks.every(select => card.facts.get(select.dataset.fact)?.textContent === select.value);
  for (const card of cards)
    card.element.hidden = compare.checked ? !card.tick.checked : !matches(card) || !picked(card);

  const direction = falling.checked ? -1 : 1;
  const order = sort.value
    ? [...cards].sort((a, b) => compareFacts(a.facts.get(sort.value), b.facts.get(sort.value), direction))
    : falling.checked ? [...cards].reverse() : cards;
  const main = document.querySelector('main');
  if (order.some((card, i) => main.children[i] !== card.element))
    for (const card of order) main.append(card.element);

  shown.value = `${cards.filter(card => !card.element.hidden).length} of ${cards.length} shown`;
  document.body.style.setProperty('--card', `${size.value}px`);
  measure();
}

// The view is kept in the address, so Back and a copied link both bring it back.
function saveView() {
  history.replaceState(null, '', `#${new URLSearchParams(new FormData(view))}`);
}

function restoreView() {
  const saved = new URLSearchParams(location.hash.slice(1));
  view.reset();
  for (const control of view.elements) {
    if (control.type === 'checkbox')
      control.checked = saved.getAll(control.name).includes(control.value);
    else if (saved.has(control.name))
      control.value = saved.get(control.name);
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  applyView();
}

// ---- Playing in step ----

const videos = [...document.querySelectorAll('video')];
const live = new Set(); // only clips in view are loaded: a browser cannot decode hundreds
const NUDGE = 0.02, JUMP = 0.25; // seconds ahead at which a clip slows, or is put back
let time = 0, total = 0, frame = 1, playing = false, ticked = 0;

const length = video => Number(video.dataset.seconds);
// Just inside a frame, so that rounding cannot show the one before.
const place = video => Math.min(time + 1e-4, length(video) - 1e-3);
const frameStart = () => Math.floor((time + 1e-4) / frame) * frame;

// The scrubber spans the clips that are shown.
function measure() {
  const chosen = videos.filter(video => video.isConnected && !video.closest('[hidden]'));
  scrub.max = total = chosen.reduce((most, video) => Math.max(most, length(video)), 0);
  frame = chosen.reduce((least, video) => Math.min(least, video.dataset.frame), 1);
  if (time > total) seek(total);
  showTime();
}

function showTime() {
  scrub.value = time;
  clock.textContent = `${time.toFixed(2)} / ${total.toFixed(2)} s`;
}

function seek(to) {
  time = Math.max(0, Math.min(to, total));
  for (const video of live) if (video.readyState) video.currentTime = place(video);
  showTime();
}

function setPlaying(on) {
  playing = on;
  play.textContent = on ? 'Pause' : 'Play';
  for (const video of live) video.pause();
  seek(time < total ? frameStart() : on ? 0 : total);
}

// At the very end, the frame on show is the one that started before it.
function step(seconds) {
  setPlaying(false);
  seek(Math.min(time, total - frame) + seconds);
}

// The slowest clip is the clock, and all wait for one that is loading.
function follow(elapsed) {
  const running = [...live].filter(v => !v.error && !v.ended && time < length(v));
  if (running.some(video => video.readyState < 3 || video.seeking)) {
    for (const video of running) video.pause();
    return;
  }
  time = running.length ? Math.min(...running.map(video => video.currentTime))
                        : time + elapsed * speed.value;
  for (const video of running) {
    const lead = video.currentTime - time;
    if (lead > JUMP) video.currentTime = place(video);
    const rate = speed.value * (lead > NUDGE ? 0.8 : 1);
    if (video.playbackRate !== rate) video.playbackRate = rate;
    if (video.paused) video.play().catch(() => {}); // a pause may overtake it
  }
}

function tick(now) {
  if (playing) {
    follow(Math.min((now - ticked) / 1000, JUMP));
    if (time < total) showTime();
    else if (loop.checked) seek(0);
    else setPlaying(false);
  }
  ticked = now;
  requestAnimationFrame(tick);
}

const watcher = new IntersectionObserver(entries => {
  for (const {target: video, isIntersecting} of entries) {
    if (isIntersecting && !live.has(video)) {
      live.add(video);
      video.preload = 'auto';
      video.src = video.dataset.src;
    } else if (!isIntersecting && live.delete(video)) {
      video.removeAttribute('src');
      video.load();
    }
  }
}, {rootMargin: '100px'});

for (const video of videos) {
  video.onloadedmetadata = () => {
    video.dataset.seconds = video.duration;
    video.parentNode.style.aspectRatio = video.videoWidth / video.videoHeight;
    video.currentTime = place(video);
    measure();
  };
  video.onerror = () => {
    const note = document.createElement('p');
    note.textContent = 'This browser cannot play the file';
    video.replaceWith(note);
    measure();
  };
  video.onclick = () => play.click();
  watcher.observe(video);
}

// ---- Controls ----

// A control keeps its own keys only if it was reached with Tab, or takes text.
let tabbed = false;

function ownsKey(control, key) {
  if (control === filter) return true;
  if (!tabbed || control === scrub) return false;
  return key === ' ' ? control.matches('button, select, [type=checkbox]') : control === size;
}

function onKey(event) {
  if (event.key === 'Tab') tabbed = true;
  if (event.target === filter && event.key === 'Enter') filter.blur();
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!videos.length || modified || ownsKey(event.target, event.key)) return;
  const direction = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (!direction && event.key !== ' ') return;
  event.preventDefault();
  if (event.type === 'keyup') return; // Firefox would press the focused control
  if (direction) step(direction * (event.shiftKey ? 1 : frame));
  else setPlaying(!playing);
}

document.onkeydown = document.onkeyup = onKey;
document.onpointerdown = () => { tabbed = false; };
document.oninput = event => { if (event.target.form === view) applyView(); };
document.onchange = event => { if (event.target.form === view) saveView(); };
document.onclick = event => { if (event.target.closest('a')) saveView(); };
view.onsubmit = event => event.preventDefault();
play.onclick = () => setPlaying(!playing);
back.onclick = () => step(-frame);
forward.onclick = () => step(frame);
scrub.oninput = () => seek(Number(scrub.value));
onhashchange = restoreView;

// The page leaves room for the bar, which is taller where it wraps.
new ResizeObserver(() => {
  document.documentElement.style.setProperty('--bar', `${controls.offsetHeight}px`);
}).observe(controls);

controls.hidden = !videos.length;
restoreView();
if (videos.length) requestAnimationFrame(tick);
