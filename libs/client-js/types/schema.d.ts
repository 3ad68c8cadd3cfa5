/** Generated from the OpenAPI and AsyncAPI documents by `npm run generate`. Do not edit. */

export type BoardsCommand =
  | Step
  | ChoiceInput
  | Bid
  | Manage
  | ProposeTradeInput
  | AnswerTrade
  | Join
  | Leave
  | AddBot
  | Resign
  | Rematch
  | Chat
  | Resume
  | Ready
  | Start
  | Kick;
export type JackarooCommand =
  | Play
  | Burn
  | SelectCard
  | CancelSelection
  | ResolveTen
  | ResolveRedQueen
  | SelectStepCount
  | SelectMarble
  | SelectTargetNode
  | ConfirmMove
  | BurnCard
  | ResolveTurn
  | StartGame
  | Join
  | Leave
  | AddBot
  | Resign
  | Rematch
  | Chat
  | Resume
  | Kick;
export type MinesweeperCommand = Reveal | Flag | Chord | Restart | Hint | Join | Leave | Chat;
export type ClientFrame =
  | Hello
  | BoardsCreateGame
  | JackarooCreateGame
  | MinesweeperCreateGame
  | BoardsSendCommand
  | JackarooSendCommand
  | MinesweeperSendCommand
  | Subscribe
  | Unsubscribe
  | Ping;
export type ServerFrame = Welcome | ResultFrame | UpdateFrame | PatchFrame | ErrorFrame | Pong;
/**
 * An error's name on the wire, with the HTTP status that goes with it.
 */
export type Code =
  | "INVALID_JSON"
  | "VALIDATION_ERROR"
  | "UNREADABLE_FILE"
  | "UNAUTHORIZED"
  | "FORBIDDEN"
  | "BANNED"
  | "NOT_SEATED"
  | "NOT_FOUND"
  | "GAME_NOT_FOUND"
  | "BOARD_NOT_FOUND"
  | "VERSION_NOT_FOUND"
  | "METHOD_NOT_ALLOWED"
  | "VERSION_CONFLICT"
  | "KEY_REUSED"
  | "USERNAME_TAKEN"
  | "POSITION_UNKNOWN"
  | "IMPORT_CONFLICT"
  | "ROOM_FULL"
  | "GAME_NOT_STARTED"
  | "GAME_OVER"
  | "NOT_YOUR_TURN"
  | "INVALID_MOVE"
  | "INVALID_CARD"
  | "INVALID_MARBLE"
  | "TOO_DENSE"
  | "BOARD_CONFLICT"
  | "BOARD_UNPLAYABLE"
  | "TOO_LARGE"
  | "RATE_LIMITED"
  | "TOO_MANY_SUBSCRIPTIONS"
  | "INTERNAL_ERROR"
  | "UNAVAILABLE"
  | "ROOM_NOT_FOUND"
  | "NOT_IN_ROOM"
  | "SESSION_EXPIRED";

export interface Protocol {
  games: BuiltInGames;
  sent: ClientFrame;
  received: ServerFrame;
  bodies:
    | GuestRequest
    | Guest
    | SignUpRequest
    | NewAccount
    | (SignInRequest | BackendSessionRequest)
    | PlayerSession
    | PasswordChangeRequest
    | PasswordChanged
    | Me
    | Erasure
    | ReportRequest
    | ReportReceipt
    | PersonalData
    | KindList
    | MyGames
    | PlayerRecord
    | WinRates
    | BoardTotals
    | GameBoard
    | Leaderboard
    | GameList
    | GameEvents
    | Exits
    | ErrorBody;
}
export interface BuiltInGames {
  boards: {
    options: BoardsOptions;
    command: BoardsCommand;
    view: BoardsView;
    snapshot: BoardsSnapshot;
  };
  jackaroo: {
    options: JackarooOptions;
    command: JackarooCommand;
    view: JackarooView;
    snapshot: JackarooSnapshot;
  };
  minesweeper: {
    options: MinesweeperOptions;
    command: MinesweeperCommand;
    view: MinesweeperView;
    snapshot: MinesweeperSnapshot;
  };
}
/**
 * The game is played on `boardId` or on a `template`. With neither, it is the `classic` template.
 */
export interface BoardsOptions {
  auctions?: boolean;
  mortgages?: boolean;
  evenBuilding?: boolean;
  doubleRent?: boolean;
  limitedHouses?: boolean;
  vacationCash?: boolean;
  noRentInJail?: boolean;
  public?: boolean;
  allowSpectators?: boolean;
  turnSeconds?: number;
  botDelayMs?: number;
  boardId?: number | null;
  template?: ("classic" | "quick" | "large") | null;
  name?: string | null;
  maxPlayers?: number;
  startingCash?: number;
  maxRounds?: number | null;
  allowGaps?: boolean;
}
/**
 * The commands that need no more said.
 */
export interface Step {
  type: "ROLL" | "END_TURN" | "PAY_FINE" | "USE_JAIL_CARD" | "DECLARE_BANKRUPTCY";
}
/**
 * Answers an offer, or leaves an auction. With a `position`, it holds for that property alone.
 */
export interface ChoiceInput {
  type: "BUY" | "DECLINE" | "PASS";
  position?: number | null;
}
export interface Bid {
  type: "BID";
  position: number;
  amount: number;
}
/**
 * One house at a time. The fifth is a hotel.
 */
export interface Manage {
  type: "BUILD" | "SELL_HOUSE" | "MORTGAGE" | "UNMORTGAGE";
  position: number;
}
/**
 * Replaces the proposer's open trade, if there is one.
 */
export interface ProposeTradeInput {
  type: "PROPOSE_TRADE";
  to: number;
  give?: BundleInput;
  take?: BundleInput;
}
export interface BundleInput {
  cash?: number;
  /**
   * @maxItems 625
   */
  properties?: number[];
  jailCards?: number;
  required?: [];
  additionalProperties?: unknown;
}
export interface AnswerTrade {
  type: "ACCEPT_TRADE" | "REJECT_TRADE" | "CANCEL_TRADE";
  tradeId: number;
}
/**
 * Takes `seat`, or else the seat that is held for you, or the lowest free one.
 *
 * Before play, a seated player moves to `seat`. `entropy` is mixed into the game's randomness.
 */
export interface Join {
  type: "JOIN";
  entropy?: string | null;
  seat?: number | null;
}
/**
 * Frees the seat, even one that is only held for you. In play, hands it to a bot for good.
 */
export interface Leave {
  type: "LEAVE";
}
export interface AddBot {
  type: "ADD_BOT";
  seat?: number | null;
}
export interface Resign {
  type: "RESIGN";
}
/**
 * Takes your seat again in a new game with the same options, which this game's `next` then names.
 */
export interface Rematch {
  type: "REMATCH";
}
export interface Chat {
  type: "CHAT";
  text: string;
}
/**
 * Takes a seat back from the bot that stood in. Making a move does so too.
 */
export interface Resume {
  type: "RESUME";
}
export interface Ready {
  type: "READY";
}
export interface Start {
  type: "START";
}
/**
 * The host frees a seat before play. A person who sat in it cannot join this game again.
 */
export interface Kick {
  type: "KICK";
  seat: number;
}
/**
 * The board itself is at `/api/games/{id}/board`. `properties` lists those that have an owner.
 *
 * `bank` is what the bank has taken less what it has paid, so it, the pot and all cash add up to 0.
 */
export interface BoardsView {
  name: string;
  boardId: number | null;
  rules: HouseRules;
  maxPlayers: number;
  maxRounds: number | null;
  host: number;
  phase: "lobby" | "roll" | "buy" | "auction" | "debt" | "end_turn" | "over";
  round: number;
  currentSeat: number;
  waitingFor: number | null;
  dice: number[];
  players: BoardsPlayerView[];
  properties: PropertyView[];
  offer: number | null;
  auction: AuctionView | null;
  debts: DebtView[];
  trades: TradeView[];
  card: BoardsCardView | null;
  pot: number;
  bank: number;
  housesLeft: number | null;
  hotelsLeft: number | null;
  required?: [];
  additionalProperties?: unknown;
}
export interface HouseRules {
  auctions: boolean;
  mortgages: boolean;
  evenBuilding: boolean;
  doubleRent: boolean;
  limitedHouses: boolean;
  vacationCash: boolean;
  noRentInJail: boolean;
}
/**
 * `lastProposalRound` is the round in which the player last proposed a trade, or 0.
 */
export interface BoardsPlayerView {
  seat: number;
  ready: boolean;
  cash: number;
  position: number;
  bankrupt: boolean;
  inJail: boolean;
  jailTries: number;
  jailCards: number;
  netWorth: number;
  lastProposalRound: number;
}
/**
 * 5 `houses` is a hotel.
 */
export interface PropertyView {
  position: number;
  owner: number;
  houses: number;
  mortgaged: boolean;
}
/**
 * `bidders` are those still in, the next to bid first.
 */
export interface AuctionView {
  position: number;
  bid: number;
  leader: number | null;
  bidders: number[];
}
export interface DebtView {
  payer: number;
  payee: number | ("bank" | "pot");
  amount: number;
  reason:
    | "starting_cash"
    | "salary"
    | "purchase"
    | "auction"
    | "rent"
    | "square"
    | "card"
    | "repairs"
    | "jail_fine"
    | "vacation"
    | "building"
    | "building_sale"
    | "mortgage"
    | "redemption"
    | "trade"
    | "bankruptcy";
}
export interface TradeView {
  id: number;
  proposer: number;
  to: number;
  give: BundleOutput;
  take: BundleOutput;
}
export interface BundleOutput {
  cash: number;
  /**
   * @maxItems 625
   */
  properties: number[];
  jailCards: number;
  required?: [];
  additionalProperties?: unknown;
}
export interface BoardsCardView {
  seat: number;
  deck: string;
  text: string;
}
/**
 * A game as one caller may see it. `seats` lists the seats that are taken.
 */
export interface BoardsSnapshot {
  kind: "boards";
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  seat: number | null;
  seats: SeatView[];
  deadline: string | null;
  view: BoardsView;
  legal: (
    | Step
    | ChoiceOutput
    | Bid
    | Manage
    | ProposeTradeOutput
    | AnswerTrade
    | Join
    | Leave
    | AddBot
    | Resign
    | Rematch
    | Chat
    | Resume
    | Ready
    | Start
    | Kick
  )[];
  result: Result | null;
  fairness: Fairness;
  next: string | null;
  createdAt: string;
  lastActivityAt: string;
  lobby?: Lobby | null;
}
/**
 * `auto` says that a bot is standing in for the person, until they act again.
 *
 * In a snapshot, `replaces` names the person who left this seat to a bot.
 */
export interface SeatView {
  seat: number;
  name: string;
  bot: boolean;
  connected: boolean;
  auto: boolean;
  replaces?: string | null;
}
/**
 * Answers an offer, or leaves an auction. With a `position`, it holds for that property alone.
 */
export interface ChoiceOutput {
  type: "BUY" | "DECLINE" | "PASS";
  position: number | null;
}
/**
 * Replaces the proposer's open trade, if there is one.
 */
export interface ProposeTradeOutput {
  type: "PROPOSE_TRADE";
  to: number;
  give: BundleOutput;
  take: BundleOutput;
}
export interface Result {
  winners: number[];
  reason: string;
}
export interface Fairness {
  seedHash: string;
  seed: string | null;
}
/**
 * A game before play. `teams` and `ready` list seats.
 *
 * For a caller with no seat, `yourSeat` is the one held for them, and `removed` says that they were kicked.
 * `startsAt` is when a quick match will start without its host's word.
 */
export interface Lobby {
  host: number;
  least: number;
  most: number;
  starts: "full" | "host" | "open";
  options: {
    [k: string]: unknown;
  };
  teams: number[][];
  ready: number[];
  held: HeldSeat[];
  yourSeat: number | null;
  removed: boolean;
  quickMatch: boolean;
  startsAt: string | null;
}
export interface HeldSeat {
  seat: number;
  name: string;
}
export interface JackarooOptions {
  public?: boolean;
  allowSpectators?: boolean;
  turnSeconds?: number;
  botDelayMs?: number;
  playerCount?: 2 | 4;
  ruleset?: "quick" | "classic";
}
/**
 * A whole turn. There are two moves only for a split 7. Each is known by its type, marble and target.
 */
export interface Play {
  type: "PLAY";
  cardId: string;
  /**
   * @minItems 1
   * @maxItems 2
   */
  moves: Move[];
}
/**
 * One marble's move, or an attack. A swap's target is the other marble's cell.
 */
export interface Move {
  type: "standard" | "base_exit" | "swap" | "kill_path" | "force_discard";
  marbleId?: string | null;
  targetPosition?: string | null;
  swapTargetMarbleId?: string | null;
  stepsUsed?: number | null;
  killedMarbleIds?: string[] | null;
}
/**
 * Throws a card away, as a turn or under attack.
 */
export interface Burn {
  type: "BURN";
  cardId: string;
}
export interface SelectCard {
  type: "SELECT_CARD";
  cardId: string;
  [k: string]: unknown;
}
export interface CancelSelection {
  type: "CANCEL_SELECTION" | "DESELECT_CARD";
  [k: string]: unknown;
}
export interface ResolveTen {
  type: "RESOLVE_10_DECISION";
  choice: "MOVE" | "ATTACK";
  [k: string]: unknown;
}
export interface ResolveRedQueen {
  type: "RESOLVE_RED_Q_DECISION";
  choice: "ATTACK" | "CANCEL";
  [k: string]: unknown;
}
export interface SelectStepCount {
  type: "SELECT_STEP_COUNT";
  steps: number;
  [k: string]: unknown;
}
export interface SelectMarble {
  type: "SELECT_MARBLE";
  marbleId: string;
  [k: string]: unknown;
}
export interface SelectTargetNode {
  type: "SELECT_TARGET_NODE";
  nodeId: string;
  [k: string]: unknown;
}
export interface ConfirmMove {
  type: "CONFIRM_MOVE";
  [k: string]: unknown;
}
export interface BurnCard {
  type: "BURN_CARD";
  [k: string]: unknown;
}
export interface ResolveTurn {
  type: "RESOLVE_TURN";
  [k: string]: unknown;
}
/**
 * Always refused: a game starts when its seats are full.
 */
export interface StartGame {
  type: "START_GAME";
  [k: string]: unknown;
}
/**
 * `turnTimeRemaining` is in seconds, as of the game's latest event, and `turnStartedAt` in epoch ms.
 */
export interface JackarooView {
  ruleset: "quick" | "classic";
  playerCount: number;
  players: JackarooPlayerView[];
  marbles: {
    [k: string]: MarbleView;
  };
  board: {
    [k: string]: NodeView;
  };
  deck: JackarooCardView[];
  discardPile: JackarooCardView[];
  currentPlayerIndex: number;
  currentRound: number;
  phase:
    | "TURN_START"
    | "PLAYER_INPUT"
    | "DECIDING_10"
    | "DECIDING_RED_Q"
    | "HANDLING_SPLIT_7"
    | "OPPONENT_DISCARD"
    | "RESOLVING_MOVE"
    | "GAME_OVER";
  selectedCardId: string | null;
  selectedMarbleId: string | null;
  possibleMoves: PossibleMove[];
  split7State: SplitView | null;
  pendingAttackerIndex: number | null;
  repeatTurn: boolean;
  lastActionLog: string[];
  turnTimeRemaining: number;
  turnStartedAt: number;
  autoModePlayerIndices: number[];
  winners: number[];
}
export interface JackarooPlayerView {
  id: string;
  color: "red" | "blue" | "yellow" | "green";
  team: number;
  hand: JackarooCardView[];
  marbles: string[];
  isFinished: boolean;
  isBot: boolean;
}
/**
 * An id says nothing of its card, and is new at every shuffle.
 */
export interface JackarooCardView {
  id: string;
  suit: ("hearts" | "diamonds" | "clubs" | "spades") | "hidden";
  rank: ("A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K") | "hidden";
  value: number;
}
/**
 * `position` is `BASE`, `HOME` or a node's id.
 */
export interface MarbleView {
  id: string;
  ownerId: string;
  color: "red" | "blue" | "yellow" | "green";
  position: string;
  isSafe: boolean;
}
/**
 * An entrance's `next` is the ring's cell, and then the lane's.
 */
export interface NodeView {
  type: "normal" | "start" | "home_entrance" | "home_path" | "home";
  id: string;
  next: string[];
  prev: string;
  isSafe: boolean;
  isStartFor?: ("red" | "blue" | "yellow" | "green") | null;
  isHomeEntranceFor?: ("red" | "blue" | "yellow" | "green") | null;
}
export interface PossibleMove {
  type: "standard" | "base_exit" | "swap" | "kill_path" | "force_discard";
  marbleId?: string | null;
  targetPosition?: string | null;
  swapTargetMarbleId?: string | null;
  stepsUsed?: number | null;
  killedMarbleIds?: string[] | null;
  cardId: string;
  isValid: true;
}
export interface SplitView {
  firstMoveUsed: number | null;
  firstMarbleId: string | null;
  remainingSteps: number;
}
/**
 * A game as one caller may see it. `seats` lists the seats that are taken.
 */
export interface JackarooSnapshot {
  kind: "jackaroo";
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  seat: number | null;
  seats: SeatView[];
  deadline: string | null;
  view: JackarooView;
  legal: (
    | Play
    | Burn
    | SelectCard
    | CancelSelection
    | ResolveTen
    | ResolveRedQueen
    | SelectStepCount
    | SelectMarble
    | SelectTargetNode
    | ConfirmMove
    | BurnCard
    | ResolveTurn
    | StartGame
    | Join
    | Leave
    | AddBot
    | Resign
    | Rematch
    | Chat
    | Resume
    | Kick
  )[];
  result: Result | null;
  fairness: Fairness;
  next: string | null;
  createdAt: string;
  lastActivityAt: string;
  lobby?: Lobby | null;
}
/**
 * Either a `level`, or any of `rows`, `cols` and `mines`, which default to 10.
 */
export interface MinesweeperOptions {
  public?: boolean;
  allowSpectators?: boolean;
  level?: ("beginner" | "intermediate" | "expert") | null;
  rows?: number | null;
  cols?: number | null;
  mines?: number | null;
  firstClick?: "opening" | "safe" | "any";
  noGuess?: boolean;
  coop?: boolean;
  revealOnEnd?: boolean;
}
export interface Reveal {
  type: "REVEAL";
  row: number;
  col: number;
  round?: number | null;
}
/**
 * Toggles a flag, or with `flagged`, sets it.
 */
export interface Flag {
  type: "FLAG";
  row: number;
  col: number;
  round?: number | null;
  flagged?: boolean | null;
}
/**
 * Opens the unflagged neighbours of a number that has that many flags around it.
 */
export interface Chord {
  type: "CHORD";
  row: number;
  col: number;
  round?: number | null;
}
/**
 * A fresh round with a fresh seed, under the same id.
 */
export interface Restart {
  type: "RESTART";
  round?: number | null;
}
/**
 * Puts a hint in the view until the next click, and marks the round as hinted.
 */
export interface Hint {
  type: "HINT";
}
/**
 * `cells` is one string a row: `#` unopened, `F` flag, `0` to `8`, `*` mine.
 *
 * `round` counts from 1, and grows at each restart.
 */
export interface MinesweeperView {
  status: "PLAYING" | "LOST" | "WON";
  rows: number;
  cols: number;
  mines: number;
  cells: string[];
  stats: Stats;
  hint?: HintView | null;
  round: number;
  minesShown?: MinesShown | null;
}
/**
 * `timeMs` runs from the first reveal to the latest move. Only clicks that changed something count.
 *
 * The last three appear once the round is won. `efficiency` is 3BV over clicks.
 */
export interface Stats {
  timeMs: number;
  clicks: number;
  startedAt: string | null;
  hinted: boolean;
  bbbv?: number | null;
  bbbvPerSecond?: number | null;
  efficiency?: number | null;
}
/**
 * A cell that is provably `safe`, or else the least risky one. `because` lists the numbers that prove it.
 *
 * It is empty where the proof is a count of all arrangements.
 * With no safe cell, `probabilities` has each cell's chance of a mine, by row, and null where it is open.
 * Unless `exact`, they are an estimate.
 */
export interface HintView {
  row: number;
  col: number;
  safe: boolean;
  reason: string;
  because: Cell[];
  exact: boolean;
  probabilities: (number | null)[][] | null;
}
export interface Cell {
  row: number;
  col: number;
}
/**
 * What `cells` cannot tell once it shows every mine: the one that was hit, and those that had a flag.
 */
export interface MinesShown {
  hit: Cell | null;
  flagged: Cell[];
}
/**
 * A game as one caller may see it. `seats` lists the seats that are taken.
 */
export interface MinesweeperSnapshot {
  kind: "minesweeper";
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  seat: number | null;
  seats: SeatView[];
  deadline: string | null;
  view: MinesweeperView;
  legal: (Reveal | Flag | Chord | Restart | Hint | Join | Leave | Chat)[];
  result: Result | null;
  fairness: Fairness;
  next: string | null;
  createdAt: string;
  lastActivityAt: string;
  lobby?: Lobby | null;
}
export interface Hello {
  type: "HELLO";
  token: string;
  ref?: string | null;
}
export interface BoardsCreateGame {
  type: "CREATE";
  ref?: string | null;
  kind: "boards";
  options?: BoardsOptions;
  key?: string | null;
}
export interface JackarooCreateGame {
  type: "CREATE";
  ref?: string | null;
  kind: "jackaroo";
  options?: JackarooOptions;
  key?: string | null;
}
export interface MinesweeperCreateGame {
  type: "CREATE";
  ref?: string | null;
  kind: "minesweeper";
  options?: MinesweeperOptions;
  key?: string | null;
}
export interface BoardsSendCommand {
  type: "COMMAND";
  ref?: string | null;
  kind: "boards";
  id: string;
  command:
    | Step
    | ChoiceInput
    | Bid
    | Manage
    | ProposeTradeInput
    | AnswerTrade
    | Join
    | Leave
    | AddBot
    | Resign
    | Rematch
    | Chat
    | Resume
    | Ready
    | Start
    | Kick;
  key?: string | null;
  expectedVersion?: number | null;
}
export interface JackarooSendCommand {
  type: "COMMAND";
  ref?: string | null;
  kind: "jackaroo";
  id: string;
  command:
    | Play
    | Burn
    | SelectCard
    | CancelSelection
    | ResolveTen
    | ResolveRedQueen
    | SelectStepCount
    | SelectMarble
    | SelectTargetNode
    | ConfirmMove
    | BurnCard
    | ResolveTurn
    | StartGame
    | Join
    | Leave
    | AddBot
    | Resign
    | Rematch
    | Chat
    | Resume
    | Kick;
  key?: string | null;
  expectedVersion?: number | null;
}
export interface MinesweeperSendCommand {
  type: "COMMAND";
  ref?: string | null;
  kind: "minesweeper";
  id: string;
  command: Reveal | Flag | Chord | Restart | Hint | Join | Leave | Chat;
  key?: string | null;
  expectedVersion?: number | null;
}
/**
 * `patches` asks for updates as patches, and `after` for the events since that version.
 */
export interface Subscribe {
  type: "SUBSCRIBE";
  ref?: string | null;
  kind: string;
  id: string;
  patches?: boolean;
  after?: number | null;
}
export interface Unsubscribe {
  type: "UNSUBSCRIBE";
  ref?: string | null;
  kind: string;
  id: string;
}
export interface Ping {
  type: "PING";
  ref?: string | null;
}
export interface Welcome {
  type: "WELCOME";
  playerId: string;
}
/**
 * The answer to the message with this `ref`. After UNSUBSCRIBE the snapshot is null.
 *
 * `events` answers a SUBSCRIBE with `after`, and leads from that version to the snapshot.
 */
export interface ResultFrame {
  type: "RESULT";
  ref: string | null;
  snapshot: BoardsSnapshot | JackarooSnapshot | MinesweeperSnapshot | null;
  events?: GameEvent[] | null;
}
/**
 * `data` is cut down to what the caller may know. `last` marks a command's final event.
 */
export interface GameEvent {
  type: string;
  version: number;
  schema: number;
  at: string;
  last: boolean;
  data: {
    [k: string]: unknown;
  };
}
/**
 * A subscribed game has changed. Updates list every event once, in order.
 */
export interface UpdateFrame {
  type: "UPDATE";
  snapshot: BoardsSnapshot | JackarooSnapshot | MinesweeperSnapshot;
  events: GameEvent[];
}
/**
 * An update for a subscriber who asked for patches. It changes their snapshot of version `from`.
 */
export interface PatchFrame {
  type: "UPDATE";
  kind: string;
  id: string;
  from: number;
  version: number;
  patch: PatchOperation[];
  events: GameEvent[];
}
/**
 * One operation of a JSON Patch (RFC 6902). `remove` has no value.
 */
export interface PatchOperation {
  op: "add" | "remove" | "replace";
  path: string;
  value: {
    [k: string]: unknown;
  };
}
/**
 * The socket stays open. With the `ref` of an earlier SUBSCRIBE, it ends that subscription.
 */
export interface ErrorFrame {
  type: "ERROR";
  ref: string | null;
  code: Code;
  message: string;
}
export interface Pong {
  type: "PONG";
}
export interface GuestRequest {
  name?: string | null;
}
export interface Guest {
  playerId: string;
  name: string;
  token: string;
}
export interface SignUpRequest {
  username: string;
  password: string;
}
/**
 * `recoveryCode` is given this once. It sets a new password if the old one is forgotten.
 */
export interface NewAccount {
  playerId: string;
  name: string;
  token: string;
  recoveryCode: string;
}
export interface SignInRequest {
  username: string;
  password: string;
}
/**
 * `expiresIn` is in seconds.
 */
export interface BackendSessionRequest {
  externalId: string;
  name: string;
  expiresIn?: number;
}
/**
 * `token` is a bearer token, which works wherever a guest's does.
 */
export interface PlayerSession {
  playerId: string;
  name: string;
  token: string;
}
/**
 * Give either `password` or `recoveryCode`.
 */
export interface PasswordChangeRequest {
  username: string;
  newPassword: string;
  password?: string | null;
  recoveryCode?: string | null;
}
/**
 * It has a new `recoveryCode` if the old one was used.
 */
export interface PasswordChanged {
  playerId: string;
  name: string;
  token: string;
  recoveryCode?: string | null;
}
/**
 * An `account` has a `username`, and an `external` player, who is a backend's user, an `externalId`.
 */
export interface Me {
  playerId: string;
  name: string;
  kind: "guest" | "account" | "external";
  username: string | null;
  externalId: string | null;
  moderator: boolean;
}
/**
 * `waitingFor` names the games whose services have not finished their part.
 */
export interface Erasure {
  playerId: string;
  status: "running" | "finished";
  waitingFor: string[];
}
export interface ReportRequest {
  subject: ChatSubject | NameSubjectInput | LeaderSubject | BoardSubjectInput;
  reason: string;
}
/**
 * `version` is that of the line's event.
 */
export interface ChatSubject {
  type: "chat";
  kind: string;
  game: string;
  version: number;
}
/**
 * The name on a seat: now, or at the game's `version`, in case the seat has changed hands since.
 */
export interface NameSubjectInput {
  type: "name";
  kind: string;
  game: string;
  seat: number;
  version?: number | null;
}
/**
 * The name on a leaderboard, in the entry whose `gameId` is `game`.
 */
export interface LeaderSubject {
  type: "leader";
  level: "beginner" | "intermediate" | "expert";
  game: string;
}
/**
 * A board: as it is, or at a `version`.
 */
export interface BoardSubjectInput {
  type: "board";
  board: number;
  version?: number | null;
}
/**
 * With `repeat`, this is a report that you had made already.
 */
export interface ReportReceipt {
  id: number;
  status: "open" | "closed";
  repeat: boolean;
}
/**
 * All that is held about a player. `games` has what each kind's service holds.
 */
export interface PersonalData {
  playerId: string;
  exportedAt: string;
  account: ExportedAccount;
  reportsMade: OwnReport[];
  reportsAboutMe: ReportAboutMe[];
  actionsOnMe: ExportedAction[];
  actionsByMe: ExportedAction[];
  games: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
}
/**
 * A guest has only the `name` in their token. `sessions` lists when each that is in force began.
 */
export interface ExportedAccount {
  name: string | null;
  username: string | null;
  externalId: string | null;
  createdAt: string | null;
  moderator: boolean;
  sessions: string[];
}
/**
 * A report as its reporter may see it.
 */
export interface OwnReport {
  id: number;
  status: "open" | "closed";
  createdAt: string;
  subject: ChatSubject | NameSubjectOutput | LeaderSubject | BoardSubjectOutput;
  reason: string;
}
/**
 * The name on a seat: now, or at the game's `version`, in case the seat has changed hands since.
 */
export interface NameSubjectOutput {
  type: "name";
  kind: string;
  game: string;
  seat: number;
  version: number | null;
}
/**
 * A board: as it is, or at a `version`.
 */
export interface BoardSubjectOutput {
  type: "board";
  board: number;
  version: number | null;
}
/**
 * A report as the reported player may see it: their own words, and nothing of the reporter's.
 */
export interface ReportAboutMe {
  status: "open" | "closed";
  createdAt: string;
  subject: ChatSubject | NameSubjectOutput | LeaderSubject | BoardSubjectOutput;
  name: string;
  text: string;
}
export interface ExportedAction {
  at: string;
  action:
    | "find_players"
    | "find_games"
    | "read_reports"
    | "read_audit"
    | "read_chat"
    | "end_game"
    | "remove_chat"
    | "remove_board"
    | "ban"
    | "unban"
    | "erase"
    | "make_moderator"
    | "unmake_moderator"
    | "close_report";
  target: string;
  reason: string;
  until: string | null;
  outcome: "done" | "refused" | "unknown";
}
/**
 * `accounts` is false if the players service is absent.
 */
export interface KindList {
  kinds: ListedKind[];
  accounts: boolean;
}
/**
 * `seats` is for the default options, and null if one has no default.
 *
 * `options` and `commands` are JSON Schemas. `files` are served under `/static/games/{name}/`.
 */
export interface ListedKind {
  name: string;
  title: string;
  description: string;
  seats: KindSeats | null;
  options: {
    [k: string]: unknown;
  };
  commands: {
    [k: string]: unknown;
  };
  page: string;
  files: string[];
}
/**
 * A game starts when it is `full`, when its `host` says so, or at once and stays `open`.
 */
export interface KindSeats {
  least: number;
  most: number;
  starts: "full" | "host" | "open";
}
/**
 * Those that wait for you come first, and the untouched last. `missing` names services that are down.
 */
export interface MyGames {
  games: ListedGame[];
  missing?: string[] | null;
}
/**
 * The last two fields are in listings of your own games.
 *
 * `yourTurn` says that you must move, get ready or start it. `untouched` marks a solo game with no move yet.
 */
export interface ListedGame {
  kind: string;
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  seats: SeatView[];
  options: {
    [k: string]: unknown;
  };
  createdAt: string;
  lastActivityAt: string;
  yourTurn?: boolean | null;
  untouched?: boolean | null;
}
/**
 * By kind of game. A service that does not answer is named in `missing`.
 */
export interface PlayerRecord {
  playerId: string;
  games: {
    [k: string]: Record;
  };
  missing: string[];
}
/**
 * Finished games, or Minesweeper's rounds that were begun. A seat that was given up is not a win.
 */
export interface Record {
  played: number;
  won: number;
}
export interface WinRates {
  tables: SeatRates[];
}
/**
 * `ruleset` is Jackaroo's, a board's id, or `default`. The lists are by seat; partners both win.
 */
export interface SeatRates {
  ruleset: string;
  players: number;
  games: number;
  wins: number[];
  winRates: number[];
}
/**
 * Over every game on a board, whichever version of it. A jail's `landings` are visits alone.
 */
export interface BoardTotals {
  board: string;
  rolls: number;
  inJail: number;
  squares: SquareTotals[];
}
/**
 * `share` is the percentage of rolls that ended here, and `rent` all that was paid for it.
 */
export interface SquareTotals {
  position: number;
  landings: number;
  share: number;
  rent: number;
}
/**
 * The board that a game is played on. `tile_states` is empty until play begins.
 *
 * `taxes` has, by position, what each square that simply charges a sum takes.
 */
export interface GameBoard {
  board: BoardSummary;
  positions: PlacedSquare[];
  special_positions: {
    [k: string]: number | null;
  };
  groups: {
    [k: string]: Group;
  };
  decks: {
    [k: string]: CardOutput[];
  };
  theme: Theme;
  deeds: DeedView[];
  tile_states: TileState[];
  jail_fine?: number | null;
  taxes?: {
    [k: string]: number;
  } | null;
}
/**
 * `track_length` is the length that play would use. A template has no id and no owner.
 */
export interface BoardSummary {
  id: number | null;
  name: string;
  size: number;
  theme: string;
  description: string;
  track_length: number;
  owner_id: string | null;
}
export interface PlacedSquare {
  type: "tile" | "city";
  position: number;
  tile?: TileOutput | null;
  city?: TitledCity | null;
  override_action:
    | (
        | Transfer
        | Repairs
        | DrawCard
        | SendToJail
        | Plain
        | MoveTo
        | MoveBy
        | MoveToNearestOutput
        | SequenceOutput
        | IfOutput
        | Ownable
      )
    | null;
}
export interface TileOutput {
  title: string;
  tile_type:
    | "START"
    | "JAIL"
    | "VACATION"
    | "GO_TO_JAIL"
    | "FREE_PARKING"
    | "CHANCE"
    | "TREASURE"
    | "TAX"
    | "UTILITY"
    | "CUSTOM";
  description: string;
  action:
    | (
        | Transfer
        | Repairs
        | DrawCard
        | SendToJail
        | Plain
        | MoveTo
        | MoveBy
        | MoveToNearestOutput
        | SequenceOutput
        | IfOutput
        | Ownable
      )
    | null;
  metadata: {
    [k: string]: unknown;
  };
  id: number;
}
/**
 * From or to the bank, or from or to each other player who is still in the game.
 */
export interface Transfer {
  type: "collect" | "pay" | "collect_from_each" | "pay_each";
  amount: number;
}
export interface Repairs {
  type: "repairs";
  per_house: number;
  per_hotel: number;
}
export interface DrawCard {
  type: "draw_card";
  deck: string;
}
/**
 * To the board's first jail, unless `target_position` names another.
 */
export interface SendToJail {
  type: "send_to_jail";
  target_position?: number | null;
}
/**
 * `jail_check` is a visit, `rest` collects any vacation cash, and a `jail_card` is kept until used.
 */
export interface Plain {
  type: "jail_check" | "rest" | "jail_card";
}
/**
 * Forwards, with the salary if that passes the start.
 */
export interface MoveTo {
  type: "move_to";
  position: number;
}
/**
 * Backwards if negative, which never earns the salary.
 */
export interface MoveBy {
  type: "move_by";
  steps: number;
}
/**
 * Forwards to a group's next square. Its rent is multiplied, or is so many times the dice.
 */
export interface MoveToNearestOutput {
  type: "move_to_nearest";
  group: string;
  rent_multiplier: number;
  dice_multiplier?: number | null;
}
export interface SequenceOutput {
  type: "sequence";
  /**
   * @minItems 1
   */
  actions: (
    | Transfer
    | Repairs
    | DrawCard
    | SendToJail
    | Plain
    | MoveTo
    | MoveBy
    | MoveToNearestOutput
    | SequenceOutput
    | IfOutput
  )[];
}
export interface IfOutput {
  type: "if";
  condition: ConditionOutput;
  then:
    | Transfer
    | Repairs
    | DrawCard
    | SendToJail
    | Plain
    | MoveTo
    | MoveBy
    | MoveToNearestOutput
    | SequenceOutput
    | IfOutput;
  else?:
    | (
        | Transfer
        | Repairs
        | DrawCard
        | SendToJail
        | Plain
        | MoveTo
        | MoveBy
        | MoveToNearestOutput
        | SequenceOutput
        | IfOutput
      )
    | null;
}
/**
 * About the player who is acting. `rolled_doubles` takes no value.
 */
export interface ConditionOutput {
  type: "cash_at_least" | "owns_at_least" | "roll_at_least" | "rolled_doubles";
  value: number;
}
/**
 * Makes a tile a property, and so can only be a square's whole action.
 *
 * `rents` goes by how many of the group the owner has: sums for a station, multiples of the dice for a
 * utility. What is left out follows from `kind`, which is also the default group.
 */
export interface Ownable {
  type: "ownable";
  kind: "station" | "utility";
  group?: string | null;
  price?: number | null;
  mortgage_value?: number | null;
  rents?: number[] | null;
}
export interface TitledCity {
  country: string;
  color_group: string | "";
  base_price: number;
  mortgage_value: number;
  rent_base: number;
  rent_house_1: number;
  rent_house_2: number;
  rent_house_3: number;
  rent_house_4: number;
  rent_hotel: number;
  house_cost: number;
  hotel_cost: number;
  id: number;
  tile_id: number;
  title: string;
  description: string;
}
export interface Group {
  name: string;
  color: string;
}
export interface CardOutput {
  text: string;
  action:
    | Transfer
    | Repairs
    | DrawCard
    | SendToJail
    | Plain
    | MoveTo
    | MoveBy
    | MoveToNearestOutput
    | SequenceOutput
    | IfOutput;
}
export interface Theme {
  name: string;
  description: string;
  background: string;
  ink: string;
  tiles: {
    [k: string]: Look;
  };
}
export interface Look {
  color: string;
  icon: string;
  description: string;
}
/**
 * A property's terms, with every default filled in. Only a street has building costs.
 */
export interface DeedView {
  position: number;
  kind: "street" | "station" | "utility";
  group: string;
  price: number;
  mortgage_value: number;
  rents: number[];
  house_cost: number;
  hotel_cost: number;
  lift_cost?: number | null;
}
/**
 * `owner` is a display name.
 */
export interface TileState {
  position: number;
  owner: string | null;
  houses: number;
  mortgaged: boolean;
}
/**
 * Each player's fastest win, alone and with no hint. Of equal times, the earlier ranks first.
 */
export interface Leaderboard {
  level: "beginner" | "intermediate" | "expert";
  entries: Standing[];
}
export interface Standing {
  rank: number;
  playerId: string;
  name: string;
  gameId: string;
  at: string;
  timeMs: number;
  clicks: number;
  bbbv: number;
  noGuess: boolean;
}
/**
 * Newest first. Pass `nextCursor` back as `cursor` for the next page.
 */
export interface GameList {
  games: ListedGame[];
  nextCursor: string | null;
}
/**
 * Events are whole, as in the feed, once their round's seed is public. `version` is the game's latest.
 */
export interface GameEvents {
  events: (GameEvent | FeedLine)[];
  version: number;
  more: boolean;
}
/**
 * `stream` is a game's id or `board-<id>`. `last` marks a command's final event.
 */
export interface FeedLine {
  type: string;
  position: number;
  service: string;
  stream: string;
  version: number;
  schema: number;
  at: string;
  actor: string | null;
  commandId: string;
  last: boolean;
  data: {
    [k: string]: unknown;
  };
}
/**
 * What each command would do now: free your seat, give it to a bot, concede the game, or nothing.
 */
export interface Exits {
  leave: "frees" | "bot" | "concedes" | "nothing";
  resign: "frees" | "bot" | "concedes" | "nothing";
}
export interface ErrorBody {
  error: string;
  code: string;
}
