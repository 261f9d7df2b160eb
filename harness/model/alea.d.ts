// seedrandom's index loads all of its algorithms and changes `Math`, so the one in use is imported alone.
declare module 'seedrandom/lib/alea.js' {
  import type seedrandom from 'seedrandom';
  const alea: typeof seedrandom.alea;
  export default alea;
}
