// What the server sends, as types. Its side of them is in frontends/page/.

/**
 * One message of the private channel.
 * @typedef {{key?: string, ticket?: string, logout?: boolean, bye?: string, receipt?: Receipt}} Facts
 */

/**
 * The last input that the server has handled, those that it refused, and the game on show.
 * @typedef {{ack?: number, refused?: number[], game?: string}} Receipt
 */

/**
 * The parts that have changed. Cells are known by the server's numbers: row * stride + column.
 * @typedef {object} Frame
 * @property {true} [lines] the server has gone back to line mode
 * @property {true} [refused] the message is a refusal of the last input
 * @property {string} [address] of the scene
 * @property {string} [open] the address of a dialog that a key has asked for
 * @property {string} [title]
 * @property {string} [badge] a word beside the title
 * @property {string} [player]
 * @property {string} [mood] how the game stands, or "watching"
 * @property {Gauges | null} [gauges]
 * @property {Shape | null} [shape] of a new board
 * @property {Record<number, string>} [rows]
 * @property {Record<number, string | number>} [marks] a part in a proof, or a shade of the odds
 * @property {Record<number, string>} [chances]
 * @property {number} [cursor]
 * @property {Receipt} [receipt]
 * @property {string} [game] the name of the game or round on show; the page copies this from the receipt
 * @property {Record<number, string>} [pending] the move that awaits its answer, by cell; the page adds this
 * @property {Record<number, number>} [others] the seat of each friend's cursor
 * @property {Share | null} [share]
 * @property {Result | null} [result]
 * @property {Summary} [summary]
 * @property {{step: number, steps: number, playing: boolean} | null} [replay]
 * @property {number[]} [mistakes] the numbers of those moves in a replay
 * @property {Notice | null} [notice]
 * @property {Invitation | null} [invitation]
 * @property {Standings | null} [standings]
 * @property {Record<number, string[] | null>} [gallery] racers' boards, by index in the standings
 * @property {string} [timer]
 * @property {RoomPart | null} [room]
 * @property {ChatUpdate} [chat]
 * @property {HomePart | null} [home]
 * @property {About} [about]
 * @property {[id: string, ended: number, rounds: number][]} [matches] the player's, which a league may continue
 * @property {Entry[]} [more]
 * @property {SheetPart | null} [sheet]
 * @property {[parts: Part[], tone: string]} [message]
 * @property {Part[]} [caption]
 * @property {Action[]} [actions]
 */

/** @typedef {[minesLeft: number, lives: number | null, clock: string, clockLabel: string, cell: string]} Gauges */
/** @typedef {{width: number, stride: number, letters: string, shared: boolean}} Shape */
/** @typedef {[place: number, name: string, points: number]} Total */
/** @typedef {{countdown: number, invites: boolean, connect: string | null, summary: string, podium: Total[]}} Notice */
/**
 * The player's room, in which they are called `name`. `colors` is by seat, and `watchers` names only the first few.
 * @typedef {{code: string, name: string, seated: boolean, phase: string, is_race: boolean, shows_boards: boolean,
 *   host: string | null, muted: string[], chat: boolean, locked: boolean, colors: number[], watchers: string[],
 *   watching: number, next_step: Part[]}} RoomPart
 */
/** @typedef {{code: string, link: string}} Invitation */
/**
 * @typedef {[seat: number, share: number, place: string, name: string, remark: string, score: string, points: string,
 *   notes: string[], change: string]} Contestant
 */
/** @typedef {{shape: Shape, rows: Contestant[]}} Standings */
/** @typedef {[kept: number, added: [who: string, words: string][]]} ChatUpdate the last `kept` messages stay */

/**
 * Where there is a stem, the player is asked the question, and the two make a command.
 * @typedef {{label: string, stem?: string, question?: string}} Choice
 */
/** @typedef {Choice & {key: string, place: string, minor?: boolean}} Action */
/** @typedef {Choice & {command: string, note: string, form: FormPart | null}} Entry */

/**
 * @typedef {{levels: [name: string, width: number, height: number, mines: number][], lessons: string[],
 *   forms: Record<string, FormPart>}} HomePart
 */
/** @typedef {{code: string, kind: string, level: string, state: string, players: number}} PublicRoom */
/** @typedef {{online: number, rooms: PublicRoom[]}} About */
/** @typedef {{link: string | null, code: string | null}} Share */
/** @typedef {{label: string, key: string, command: string}} ResultButton */
/** @typedef {{won: boolean, time: string, buttons: ResultButton[]}} Result */
/** @typedef {{standing?: Part[], figures?: Part[], isBest?: boolean, scores?: string | null}} Summary */

/** @typedef {{label: string, command: string, argument: string, why: string, key: string}} Offer */
/** @typedef {{kind: "copyable", text: string, secret: boolean, offer: Offer | null}} Copyable */
/** @typedef {string | Offer | Copyable | {mouse: string, touch: string}} Span */
/** @typedef {{kind: "paragraph", spans: Span[], cells: string[]}} Paragraph */
/** @typedef {string | number | null | {type: string, value: string | number}} Value */
/** @typedef {{kind: "table", headings: string[], rows: Value[][], own: number | null}} TablePart */
/** @typedef {{kind: "chart", label: string, values: number[], low: number, high: number, summary: string}} ChartPart */
/**
 * @typedef {{label: string, kind: string, keyword: string, default: string, choices: string[],
 *   range: number[] | null, note: string}} FormField
 */
/** @typedef {{kind: "form", label: string, command: string, fields: FormField[]}} FormPart */
/**
 * One part of a message, as play/message.py defines them.
 * @typedef {Paragraph | TablePart | ChartPart | FormPart | {kind: "heading", text: string}
 *   | {kind: "steps", steps: Paragraph[]} | Copyable
 *   | {kind: "figures", figures: [label: string, value: string][]}} Part
 */

/**
 * @typedef {{parts: Part[], title?: string, address?: string, tabs?: [label: string, address: string][],
 *   secret?: boolean, question?: boolean, picture?: Picture | null}} SheetPart
 */
/** @typedef {Required<Pick<Frame, "rows" | "marks">> & {shape: Shape, cursor: number | null}} Picture */

export {};
