import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linkStudents } from '../../harness/intake/roster/link-students.js';
import { DAY, inTimeZone, MINUTE, showTime } from '../../harness/model/time.js';
import { lateDaysAvailable } from '../../harness/policy/late-days.js';
import { lateness } from '../../harness/policy/late.js';

const late = { percentPerDay: 10, graceMinutes: 0 };
const timeZone = 'America/New_York';

describe('a named zone', () => {
  test.each([
    ['2026-10-31T20:00:00-04:00', '2026-11-01T20:00:00-05:00', 10, 20],
    ['2026-10-31T20:00:00-04:00', '2026-11-01T20:00:01-05:00', 20, 20],
    ['2026-03-07T20:00:00-05:00', '2026-03-08T20:30:00-04:00', 20, 10],
    // The clocks show an earlier time than the due time, but the work is 40 minutes late.
    ['2026-11-01T01:30:00-04:00', '2026-11-01T01:10:00-05:00', 10, 10],
  ])('due %s and handed in %s costs %i%%, or %i%% with days of 24 hours', (due, at, inZone, without) => {
    expect(lateness(at, { due, late, timeZone })?.percent).toBe(inZone);
    expect(lateness(at, { due, late })?.percent).toBe(without);
  });

  test('moves the end of maxDays too', () => {
    const deadline = { due: '2026-10-31T20:00:00-04:00', late: { ...late, maxDays: 1 }, timeZone };
    expect(lateness('2026-11-01T19:30:00-05:00', deadline)?.percent).toBe(10);
    expect(lateness('2026-11-01T20:01:00-05:00', deadline)?.percent).toBe(100);
  });

  test.each([
    ['2026-07-01T12:00:00', '-04:00'],
    ['2026-11-01T01:30:00', '-04:00'],
    ['2026-11-01T02:00:00', '-05:00'],
    ['2026-03-08T02:30:00', '-05:00'],
    ['2026-03-08T03:00:00', '-04:00'],
  ])('reads %s at %s', (clock, offset) => {
    expect(inTimeZone(clock, timeZone)).toBe(clock + offset);
  });

  test('a late day ends when the clocks show the due time again, in any zone and season', () => {
    const zones = fc.constantFrom(
      timeZone,
      'Europe/Berlin',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
      'Pacific/Auckland',
      'UTC',
    );
    const evening = (day: number) => `${new Date(Date.UTC(2026, 0, day)).toISOString().slice(0, 10)}T20:00:00`;
    const property = fc.property(zones, fc.nat(365), fc.integer({ min: 1, max: 90 }), (zone, day, days) => {
      const deadline = { due: inTimeZone(evening(day), zone), late: { ...late, percentPerDay: 1 }, timeZone: zone };
      const end = new Date(inTimeZone(evening(day + days), zone));
      expect(end.toLocaleTimeString('en-GB', { timeZone: zone })).toBe('20:00:00');
      expect(lateness(end.toISOString(), deadline)?.percent).toBe(days);
      expect(lateness(new Date(end.getTime() + 1).toISOString(), deadline)?.percent).toBe(days + 1);
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });

  test.each([
    [{ timeZone }, 'Sun 1 Nov 2026, 19:30 (America/New_York)'],
    [{ due: '2026-11-01T17:00:00+05:45' }, 'Mon 2 Nov 2026, 06:15 (UTC+05:45)'],
    [{}, 'Mon 2 Nov 2026, 00:30 (UTC)'],
  ])('%j shows a time as %s', (zone, text) => {
    expect(showTime('2026-11-02T00:30:00Z', zone)).toBe(text);
  });

  test('seconds are shown where they could decide whether work is late', () => {
    expect(showTime('2030-03-01T17:00:30-03:30')).toBe('Fri 1 Mar 2030, 17:00:30 (UTC-03:30)');
  });
});

describe('late days', () => {
  const due = '2030-03-01T17:00:00Z';
  const after = (days: number) => new Date(Date.parse(due) + days * DAY - MINUTE).toISOString();

  test.each([
    [2, 3, 0, 2, 'Handed in 2 days late. That used 2 of your late days, and leaves 1.'],
    [
      3,
      1,
      20,
      1,
      'Handed in 3 days late. That used 1 of your late days, and leaves 0. The rest costs 20% of the mark.',
    ],
    [1, 0, 10, 0, 'Handed in 1 day late, which costs 10% of the mark. You have no late days left.'],
    [
      5,
      2,
      30,
      2,
      'Handed in 5 days late. That used 2 of your late days, and leaves 0. The rest costs 30% of the mark.',
    ],
    [6, 2, 100, 0, 'Handed in 6 days late. Work that is more than 3 days late earns no marks.'],
  ])('%i days late with %i to spend costs %i%% and %i of them', (days, available, percent, lateDaysUsed, reason) => {
    const deadline = { due, late: { ...late, maxDays: 3 }, lateDaysAvailable: available };
    expect(lateness(after(days), deadline)).toEqual({ percent, lateDaysUsed, reason });
  });

  test('are not spent on work that is on time, excused, empty or of an unknown time', () => {
    const timings = [
      { id: 's001', handedInAt: after(0) },
      { id: 's001', handedInAt: after(2), due: after(3) },
      { id: 's001', handedInAt: after(2), refusal: 'The file is empty.' },
      { id: 's001' },
      undefined,
      { id: 's001', handedInAt: after(2) },
      { id: 's001', handedInAt: after(2) },
      { id: 's001', handedInAt: after(2) },
    ];
    const deadlines = timings.map(() => ({ due, late }));
    expect(lateDaysAvailable(3, deadlines, timings)).toEqual([...Array<undefined>(5), 3, 1, 0]);
  });

  test('a student is followed through assignments that give them other ids, and namesakes stay apart', () => {
    const ann = (id: string, email: string) => ({ id, name: 'Ann Lee', otherIds: [email] });
    const linked = linkStudents([
      [ann('1', 'a@example.edu'), ann('2', 'b@example.edu'), { id: '3', name: 'Bo Kim' }],
      [ann('11', 'b@example.edu'), ann('12', 'a@example.edu'), { id: '13', name: 'Kim, Bo' }, { id: '14' }],
    ]);
    expect(linked.map((entries) => entries.map((entry) => entry?.id))).toEqual([
      ['1', '12'],
      ['2', '11'],
      ['3', '13'],
      [undefined, '14'],
    ]);
  });
});
