/**
 * The database's schema, step by step. SQLite's `user_version` counts the steps that have been taken, so add new steps
 * at the end and never change one that has been released. Times are ISO strings in UTC.
 */
export const MIGRATIONS: string[] = [
  `CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT,
    role TEXT NOT NULL CHECK (role IN ('student', 'staff')),
    other_ids TEXT NOT NULL
  ) STRICT;

  CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people,
    -- The link that opened this session. Revoking the link ends the session.
    parent TEXT REFERENCES tokens ON DELETE CASCADE,
    expires_at TEXT
  ) STRICT;
  CREATE INDEX tokens_by_person ON tokens (person);
  CREATE INDEX tokens_by_parent ON tokens (parent);

  -- The last version of each assignment that had no problems.
  CREATE TABLE assignments (name TEXT PRIMARY KEY, assignment TEXT NOT NULL) STRICT;

  CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    question TEXT NOT NULL,
    arrived_at TEXT NOT NULL,
    -- A digest of the files that were marked.
    work_digest TEXT,
    -- The question's digest when it was marked.
    question_digest TEXT,
    had_fault INTEGER NOT NULL DEFAULT 0,
    marked TEXT,
    -- The large columns come last, so that a list of attempts does not read them.
    answer TEXT NOT NULL,
    work TEXT
  ) STRICT;
  CREATE INDEX attempts_by_student ON attempts (assignment, person, question);
  CREATE INDEX pending_attempts ON attempts (id) WHERE marked IS NULL;

  CREATE TABLE drafts (
    assignment TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    -- It is empty for a draft that all the questions share.
    question TEXT NOT NULL,
    saved_at TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (assignment, person, question)
  ) STRICT;

  CREATE TABLE flags (
    assignment TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    question TEXT NOT NULL,
    PRIMARY KEY (assignment, person, question)
  ) STRICT;

  CREATE TABLE appeals (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    question TEXT NOT NULL,
    text TEXT NOT NULL,
    asked_at TEXT NOT NULL,
    reply TEXT,
    replied_by TEXT REFERENCES people,
    replied_at TEXT
  ) STRICT;
  CREATE INDEX appeals_by_student ON appeals (assignment, person, question);`,

  `CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    -- These two are empty where a change is not about one. The student of a download need not be among the people.
    student TEXT NOT NULL,
    question TEXT NOT NULL,
    kind TEXT NOT NULL,
    made_by TEXT NOT NULL REFERENCES people,
    made_at TEXT NOT NULL,
    why TEXT NOT NULL,
    detail TEXT NOT NULL
  ) STRICT;
  CREATE INDEX changes_by_subject ON changes (assignment, student, question, kind);`,

  `CREATE TABLE jobe_keys (hash TEXT PRIMARY KEY, assignment TEXT NOT NULL) STRICT;`,

  `CREATE TABLE lti_platforms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    auth_url TEXT NOT NULL,
    token_url TEXT NOT NULL,
    keys_url TEXT NOT NULL,
    UNIQUE (issuer, client_id)
  ) STRICT;

  CREATE TABLE lti_courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform INTEGER NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    deployment TEXT NOT NULL,
    context TEXT NOT NULL,
    title TEXT NOT NULL,
    UNIQUE (platform, deployment, context)
  ) STRICT;

  CREATE TABLE lti_users (
    platform INTEGER NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    -- The platform's id of the user.
    sub TEXT NOT NULL,
    role TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    email TEXT,
    PRIMARY KEY (platform, sub, role)
  ) STRICT;

  -- The students of each course.
  CREATE TABLE lti_members (
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    sub TEXT NOT NULL,
    PRIMARY KEY (course, sub)
  ) STRICT;

  -- The links that have a column in a gradebook.
  CREATE TABLE lti_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    resource_link TEXT NOT NULL,
    assignment TEXT NOT NULL,
    line_item TEXT NOT NULL,
    UNIQUE (course, resource_link)
  ) STRICT;

  CREATE TABLE lti_scores (
    link INTEGER NOT NULL REFERENCES lti_links ON DELETE CASCADE,
    sub TEXT NOT NULL,
    accepted TEXT,
    stamped_at TEXT NOT NULL,
    problem TEXT,
    PRIMARY KEY (link, sub)
  ) STRICT;`,
];
