// The types that the LTI routes and their pages share.

/** Where a platform keeps a value for a frame that has no storage of its own. */
export interface PlatformStorage {
  frame: string;
  origin: string;
}

/** What a page below `/lti` is to do. The server writes it into the page. */
export type LtiStep =
  | { step: 'login'; state: string; secret: string; storage?: PlatformStorage; next: string; again: string }
  | { step: 'launch'; state: string; idToken: string; storage?: PlatformStorage }
  | { step: 'app' }
  | { step: 'registered' }
  | { step: 'problem'; message: string };

/** What follows a launch that has passed every check. */
export type LaunchOutcome =
  | { kind: 'signed-in'; token: string; route: string[] }
  | { kind: 'pick'; ticket: string; assignments: { id: string; title: string }[] }
  | { kind: 'not-connected'; code: string; site: string };

/** The form that takes an instructor's choice back to the platform. */
export interface DeepLinkForm {
  action: string;
  jwt: string;
}

export interface Registration {
  issuer: string;
  clientId: string;
  authUrl: string;
  tokenUrl: string;
  keysUrl: string;
}

export interface UnsentScore {
  assignment: string;
  student: string;
  name?: string;
  mark: number | null;
  /** Why the last try failed. It is absent before the first one. */
  problem?: string;
}

export interface CourseOverview {
  id: number;
  title: string;
  students: number;
  rosterProblem?: string;
  /** The assignments whose marks go to this course's gradebook. */
  graded: string[];
  unsent: UnsentScore[];
}

export interface PlatformStudent {
  id: string;
  name?: string;
  email?: string;
}

export interface LtiOverview {
  /** Whether the asker may add and remove platforms and courses, and join records. */
  mayManage: boolean;
  /** What an administrator pastes into the platform, as pairs of label and value. */
  toolSettings: [string, string][];
  platforms: (Registration & { id: number; courses: CourseOverview[] })[];
  platformStudents: PlatformStudent[];
  /** Students whom no platform knows. `likely` is the id of a platform's student with their address or name. */
  invitedOnly: { id: string; name?: string; likely?: string }[];
}
