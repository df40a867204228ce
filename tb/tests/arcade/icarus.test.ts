import { test } from 'vitest';
import { expectAgreement } from '../support/cosim.ts';
import { Cabinet, tour, win } from './cabinet.ts';

test('Icarus agrees in every register through title, hard mode, pause, death, score and reset', async () => {
  await expectAgreement(tour(new Cabinet(11)).script);
});

test('Icarus agrees in every register through a whole win', async () => {
  await expectAgreement(win(new Cabinet(11), 'start').script);
});
