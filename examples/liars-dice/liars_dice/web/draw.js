/** Draws the cups, the standing bid, the last showdown, and a button for each legal move. */

export const ownControls = true;

export function draw({ view, seat, seats, legal, status }, send) {
  if (view.diceHeld.length === 0) return element("p", "", "The dice are rolled when the game starts.");
  const name = (number) => element("bdi", "", seats[number].name);
  const cups = view.diceHeld.map((held, number) => {
    const faces = number === seat ? view.ownDice : Array(held).fill(null);
    const hasTurn = status === "playing" && number === view.turn;
    return cup(name(number), faces, hasTurn);
  });
  const table = element("div", "dice-table");
  if (status === "playing") {
    const standing = view.bid ? [name(view.bid.seat), " bids ", ...claim(view.bid)] : ["No bid yet"];
    table.append(element("div", "dice-row", ...cups), element("h2", "", ...standing));
    if (view.wildOnes) table.append(element("p", "", "Ones are wild."));
  }
  if (legal.length > 0) table.append(controls(legal, send));
  if (view.showdown) table.append(showdown(view.showdown, name));
  return table;
}

function controls(legal, send) {
  const button = (command, label, text) => {
    const node = element("button", command.type === "BID" ? "button" : "button primary", text);
    node.ariaLabel = label;
    node.onclick = () => send(command);
    return node;
  };
  const rows = [1, 2, 3, 4, 5, 6].flatMap((face) => {
    const bids = legal.filter((command) => command.face === face);
    const buttons = bids.map((bid) => button(bid, `Bid ${bid.count} of face ${face}`, bid.count));
    return bids.length > 0 ? [element("div", "dice-bids", die(face), ...buttons)] : [];
  });
  if (rows.length > 0) rows.unshift(element("p", "", "To bid, choose how many dice show a face."));
  const challenge = legal.find((command) => command.type === "CHALLENGE");
  if (challenge) rows.unshift(button(challenge, "Liar!", "Liar!"));
  return element("div", "dice-controls", ...rows);
}

function showdown({ bid, cups, found, loser }, name) {
  const story = [name(bid.seat), " bid ", ...claim(bid), `. Found: ${found}. `, name(loser), " lost a die."];
  const lifted = cups.map((faces, number) => cup(name(number), faces, false));
  const caption = element("p", "", "Last round: ", ...story);
  return element("div", "dice-showdown", caption, element("div", "dice-row", ...lifted));
}

function cup(name, faces, hasTurn) {
  const dice = faces.length > 0 ? faces.map(die) : ["Out"];
  return element("div", hasTurn ? "dice-cup dice-turn" : "dice-cup", name, element("div", "", ...dice));
}

function claim({ count, face }) {
  return [`${count} × `, die(face)];
}

/** A face of null is a hidden die. */
function die(face) {
  const node = element("span", "dice-die", face ? "⚀⚁⚂⚃⚄⚅"[face - 1] : "■");
  node.role = "img";
  node.ariaLabel = face ? `Face ${face}` : "Hidden die";
  return node;
}

/** Strings become text, never markup, so a player's name is safe here. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}
