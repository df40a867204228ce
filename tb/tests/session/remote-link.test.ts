import { expect, onTestFinished, test, vi } from 'vitest';
import { remoteLink } from '../../../model/session/remote-link.ts';

/** A link on sockets that do only what the test tells them to, and a clock that the test moves. */
function linkOnFakes() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [sockets, told] = [[], []];
  const openSocket = () => {
    const socket = Object.assign(new EventTarget(), { sent: [], close() {} });
    socket.send = (text) => socket.sent.push(JSON.parse(text).type);
    socket.say = (message) => socket.dispatchEvent(new MessageEvent('message', { data: JSON.stringify(message) }));
    sockets.push(socket);
    return socket;
  };
  const link = remoteLink(openSocket, {
    receive: ({ type }) => told.push(type),
    onOpen: () => told.push('open'),
    onLost: (why) => told.push(why),
    onRestart: () => told.push('restart'),
  });
  sockets[0].dispatchEvent(new Event('open'));
  sockets[0].say({ type: 'view', sessionId: 'a' });
  expect(told.splice(0)).toEqual(['open', 'view']);
  return { link, sockets, told };
}

test('a quiet server that answers pings is live for ever', () => {
  const { sockets, told } = linkOnFakes();
  for (let n = 0; n < 20; n++) {
    vi.advanceTimersByTime(2000);
    expect(sockets[0].sent.splice(0)).toEqual(['ping']);
    sockets[0].say({ type: 'pong' });
  }
  expect([told, sockets.length]).toEqual([[], 1]);
});

test('a server that stops answering is reported, is sent nothing stale, and is live again when it answers', () => {
  const { link, sockets, told } = linkOnFakes();
  vi.advanceTimersByTime(5000);
  link.send({ type: 'tap', button: 'up' });
  sockets[0].say({ type: 'pong' });
  expect([told, sockets[0].sent]).toEqual([['silent', 'open'], ['ping']]);
});

test('a socket that never closes is given up, and only another session counts as a restart', () => {
  const { link, sockets, told } = linkOnFakes();
  vi.advanceTimersByTime(16_000);
  sockets[0].say({ type: 'view', sessionId: 'stale' });
  sockets[1].say({ type: 'view', sessionId: 'a' });
  sockets[1].dispatchEvent(new Event('close'));
  vi.advanceTimersByTime(1000);
  sockets[2].say({ type: 'view', sessionId: 'b' });
  expect(told).toEqual(['silent', 'silent', 'open', 'view', 'closed', 'open', 'restart', 'view']);
  link.close();
  expect(vi.getTimerCount()).toBe(0);
});
