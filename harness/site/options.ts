// The options of the site's commands. The library imports these without loading the site.

export interface ServeOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** Default: 8080. With 0, any free port is taken. */
  port?: number;
  /** Default: 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** The address that people use, where a proxy stands before the site. */
  url?: string;
  /** The URL of a Redis server, whose workers then mark. */
  queue?: string;
  /** How many answers are marked at once. Default: one for each core, and at least two. */
  jobs?: number;
  /** Without bubblewrap, it still serves other machines and starts real test runners. */
  allowWeakIsolation?: boolean;
  /** It is told of broken edits and of faults. */
  onNotice?: (text: string) => void;
}

export interface RunningSite {
  url: string;
  /** Where it listens. That is `url`, unless a proxy stands before it. */
  localUrl: string;
  /** It signs one in as staff, until the site is started again. */
  staffLink: string;
  /** Resolves once every assignment has been read, and the site can mark. */
  ready: Promise<void>;
  close(): Promise<void>;
}

export interface InviteOptions {
  course?: string;
  /** A CSV file of the people to invite. */
  roster: string;
  /** The CSV file to write. */
  out: string;
  staff?: boolean;
  /** The site's address. Default: the one that it last had. */
  url?: string;
  /** Ends these people's earlier links. */
  replace?: boolean;
  /** It is told what the roster holds that the site does not use. */
  onNotice?: (text: string) => void;
}

export interface Invitation {
  student: string;
  link: string;
  token: string;
}

export interface BackupOptions {
  course?: string;
  /** The file to write. It must not be there yet. */
  out: string;
}

export interface CodeRunnerOptions {
  course?: string;
  assignment: string;
  /** The address at which Moodle reaches the site. */
  url: string;
  /** The file of Moodle XML to write. */
  out: string;
  /** Puts the reference into each question, as its sample answer. */
  sampleAnswers?: boolean;
  /** Ends the keys of the assignment's earlier exports. */
  revokeKeys?: boolean;
}

export const DEFAULT_PORT = 8080;
