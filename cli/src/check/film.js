// Plays the films of a report. Places are in tenths of a metre, and begin with their storey.

/**
 * @typedef {object} Film
 * @property {number} seconds The time between frames.
 * @property {number} unit The size of a figure, in metres.
 * @property {[number, number, number, number][]} squares The place and the side of each square of floor that is ever seen.
 * @property {{ player: Figure, guards: Figure[], seen: [number[], number[]] }[]} frames
 *
 * @typedef {[storey: number, x: number, z: number, degrees?: number]} Figure
 */

const SPEED = 3;

/**
 * @param {Film} film
 * @param {Element} picture
 * @param {number} storey
 * @param {number} time
 */
function draw(film, picture, storey, time) {
  const index = Math.floor(time / film.seconds);
  const share = time / film.seconds - index;
  const frame = film.frames[index];
  const next = film.frames[index + 1] ?? frame;
  const cast = picture.querySelector(".cast");
  if (!frame || !next || !cast) return;
  picture.querySelectorAll(".view").forEach((path, stance) => {
    const squares = (frame.seen[stance] ?? []).flatMap((number) => {
      const [own, x, z, side] = film.squares[number] ?? [];
      if (own !== storey || x === undefined || z === undefined || !side) return [];
      return `M${(x - side / 2) / 10} ${(z - side / 2) / 10}h${side / 10}v${side / 10}h${-side / 10}z`;
    });
    path.setAttribute("d", squares.join(""));
  });
  const later = [...next.guards, next.player];
  const figures = [...frame.guards, frame.player].flatMap(([own, x, z, degrees], number) => {
    if (own !== storey) return [];
    const [, nextX = x, nextZ = z] = later[number] ?? [];
    const place = `${(x + (nextX - x) * share) / 10} ${(z + (nextZ - z) * share) / 10}`;
    const figure = document.createElementNS("http://www.w3.org/2000/svg", "use");
    figure.setAttribute("href", degrees === undefined ? "#player" : "#guard");
    figure.setAttribute("transform", `translate(${place}) scale(${film.unit}) rotate(${degrees ?? 0})`);
    return figure;
  });
  cast.replaceChildren(...figures);
}

/** @param {Element} element */
function setUp(element) {
  /** @type {Film} */
  const film = JSON.parse(element.getAttribute("data-film") ?? "");
  const [button, slider, clock] = [element.querySelector("button"), element.querySelector("input"), element.querySelector("output")];
  if (!button || !slider || !clock) return;
  let [time, isPlaying, lastFrame] = [0, false, 0];

  /** @param {number} seconds @param {boolean} goesOn */
  const show = (seconds, goesOn) => {
    time = Math.min(seconds, Number(slider.max));
    isPlaying = goesOn && time < Number(slider.max);
    button.textContent = isPlaying ? "Pause" : "Play";
    slider.valueAsNumber = time;
    clock.value = `${time.toFixed(1)} s`;
    element.querySelectorAll("svg").forEach((picture, storey) => draw(film, picture, storey, time));
  };
  /** @param {number} now */
  const animate = (now) => {
    if (isPlaying) show(time + (SPEED * Math.min(now - lastFrame, 100)) / 1000, true);
    lastFrame = now;
    requestAnimationFrame(animate);
  };
  button.onclick = () => show(time < Number(slider.max) ? time : 0, !isPlaying);
  slider.oninput = () => show(slider.valueAsNumber, false);
  for (const jump of element.querySelectorAll("[data-time]")) {
    jump.addEventListener("click", () => {
      show(Number(jump.getAttribute("data-time")), false);
      slider.scrollIntoView({ block: "nearest" });
    });
  }
  show(0, false);
  requestAnimationFrame(animate);
}

document.querySelectorAll(".film").forEach(setUp);
