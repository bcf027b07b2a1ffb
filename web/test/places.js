// Where the controls are on each device. The canvas has no elements to find them by.

/** @typedef {[x: number, y: number]} Place */
/** @typedef {[x: number, y: number, endOfSwipe?: number][]} Route The presses that work a control. */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {typeof ON_PROJECTOR} Places */

/** @type {(...presses: Route) => Route} */
const route = (...presses) => presses;
/** @type {(...numbers: Area) => Area} */
const area = (...numbers) => numbers;

/** At 1280 x 720. */
export const ON_PROJECTOR = {
  restart: route([26, 695]),
  play: route([111, 695]),
  step: route([155, 695]),
  topSpeed: route([274, 695]),
  middleOfTimeline: route([846, 690]),
  undo: route([279, 13], [285, 41]),
  latestRun: route([393, 13], [450, 42]),
  share: route([732, 13]),
  editor: route([222, 13]),
  drawing: route([778, 360]),
  maze: {
    formula: route([150, 299]),
    formulasError: area(8, 334, 260, 60),
    takeOver: route([45, 397]),
    handBack: route([45, 287]),
    heavierWeight: route([190, 347]),
    tools: area(278, 644, 1000, 22),
    wallTool: route([305, 654]),
    cellOfBestPath: route([737, 100]),
    firstOfFourCaptions: area(278, 100, 500, 50),
  },
  cave: { rockSafe: route([15, 348]) },
  tree: { leaves: route([200, 163]) },
  connectFour: {
    fourthColumn: route([776, 300]),
    lowestDiscOfThirdColumn: route([714, 474]),
    aboveFirstColumn: route([588, 95]),
    firstColumn: route([588, 300]),
  },
  practice: {
    wrongChoice: route([1060, 174]),
    tryAgain: route([1024, 312]),
    rightCell: route([682, 364]),
    cutBranches: route([601, 495], [821, 403]),
    answer: route([1222, 227]),
    valueField: route([1080, 176]),
  },
};

/** @type {Route[number]} */
const MENU = [298, 13];
/** @type {Route[number]} */
const TO_END_OF_SETTINGS = [100, 730, 10];

/**
 * At 390 x 844.
 * @type {Places}
 */
export const ON_PHONE = {
  restart: route([26, 819]),
  play: route([111, 819]),
  step: route([155, 819]),
  topSpeed: route([274, 819]),
  middleOfTimeline: route([195, 765]),
  undo: route(MENU, [290, 41], [231, 41]),
  latestRun: route(MENU, [290, 91], [150, 94]),
  share: route(MENU, [295, 227]),
  editor: route([222, 13]),
  drawing: route([195, 265]),
  maze: {
    formula: route([200, 622]),
    formulasError: area(8, 660, 366, 44),
    takeOver: route([45, 721]),
    handBack: route([46, 722], [46, 526]),
    heavierWeight: route([220, 671]),
    tools: area(0, 434, 390, 50),
    wallTool: route([28, 446]),
    cellOfBestPath: route([176, 111]),
    firstOfFourCaptions: area(0, 110, 195, 30),
  },
  cave: { rockSafe: route([15, 671]) },
  tree: { leaves: route(TO_END_OF_SETTINGS, [330, 582]) },
  connectFour: {
    fourthColumn: route([195, 250]),
    lowestDiscOfThirdColumn: route([156, 320]),
    aboveFirstColumn: route([84, 98]),
    firstColumn: route([84, 250]),
  },
  practice: {
    wrongChoice: route([95, 572]),
    tryAgain: route([50, 709]),
    rightCell: route([253, 346]),
    cutBranches: route([178, 423], [325, 361]),
    answer: route([332, 600]),
    valueField: route([150, 566]),
  },
};

/**
 * The arrows of a phone's touch pad.
 * @type {Record<"ArrowLeft" | "ArrowRight", Place>}
 */
export const TOUCH_PAD = { ArrowLeft: [217, 687], ArrowRight: [349, 687] };
