// A person with no page: the play page's WebSocket, and just enough sense to play.

import WebSocket from 'ws';
import { until } from './until.js';

export function legalMoves({ piles, takes }) {
  const countsOf = (size, at) => takes?.[at] ?? Array.from({ length: size }, (_, n) => n + 1);
  return piles.flatMap((size, at) => countsOf(size, at).map((count) => [at + 1, count]));
}

/** In normal play, with no `take=` rule. Undefined in a lost position. */
export function winningMove(prompt) {
  const worth = (size) => (prompt.max_take ? size % (prompt.max_take + 1) : size);
  return legalMoves(prompt).find(([pile, count]) =>
    prompt.piles.reduce((sum, size, at) => sum ^ worth(at + 1 === pile ? size - count : size), 0) === 0);
}

export const playWell = (prompt) => winningMove(prompt) ?? legalMoves(prompt)[0];

/** `messages` has all that the server has sent. */
export async function joinAsPupil(t, server) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws?person=true`).on('error', () => {});
  t.after(() => socket.terminate());
  let read = 0;
  let question = null;
  let answer = null;
  const pupil = {
    messages: [],
    say(...lines) {
      question = null;
      lines.forEach((line) => socket.send(line));
    },
    leave: () => socket.terminate(),
    /** Waits for a message with these fields, and reads up to it. */
    async hears(fields) {
      const fits = (message, at) => at >= read && Object.keys(fields).every((key) => message[key] === fields[key]);
      const describe = () => `${JSON.stringify(fields)} in ${JSON.stringify(pupil.messages.slice(read).slice(-5))}`;
      read = await until(() => pupil.messages.findIndex(fits) + 1, describe);
      return pupil.messages[read - 1];
    },
    /** Answers the question that is open, and every later one, with `choose`'s move. Null stops that. */
    plays(choose, atMenu = () => null) {
      const answerPrompt = async (prompt) => {
        if (prompt.kind === 'order') pupil.say(winningMove(prompt) ? 'first' : 'second');
        if (prompt.kind === 'move') {
          const [pile, count] = await choose(prompt);
          pupil.say(prompt.piles.length > 1 ? `${pile} ${count}` : `${count}`);
        }
        if (prompt.kind === 'menu') {
          const line = atMenu();
          if (line) pupil.say(line);
        }
      };
      answer = choose ? answerPrompt : null;
      if (question) answer?.(question);
    },
  };
  socket.on('message', (frame) => {
    const message = JSON.parse(frame);
    pupil.messages.push(message);
    if (message.type !== 'prompt') return;
    question = message;
    answer?.(message);
  });
  await until(() => pupil.messages.some(({ type, topic }) => type === 'prompt' || topic === 'room_closed'));
  const hello = pupil.messages.find(({ type }) => type === 'hello');
  return Object.assign(pupil, { name: hello?.name, resume: hello?.resume });
}
