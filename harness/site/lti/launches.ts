// What a checked launch leads to: a session, the choice of an assignment, or the code that connects its course.
import { LruMap } from '../../model/lru-map.js';
import { messageOf } from '../../model/problem.js';
import { maxMarkOf } from '../../model/results.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import type { Site } from '../site.js';
import type { Accounts } from './accounts.js';
import type { DeepLinkForm, LaunchOutcome } from './api.js';
import { CLAIM, DEEP_LINKING_CLAIM, type DeepLinking, type Launch, LTI_VERSION, type ResourceLink } from './claims.js';
import { randomSecret } from './logins.js';
import type { ConnectedCourse, Platform, Platforms } from './platforms.js';
import type { Scores } from './scores.js';
import type { Services } from './services.js';
import type { ToolKey } from './tool-key.js';

const { waiting, sessionMs } = SITE_LIMITS.lti;

interface LaunchParts {
  platforms: Platforms;
  accounts: Accounts;
  scores: Scores;
  services: Services;
  key: ToolKey;
}

interface OpenChoice {
  platform: Platform;
  deployment: string;
  settings: DeepLinking;
}

export class Launches {
  /** Why a course's roster could not be read the last time, by the course's id. */
  readonly rosterProblems = new Map<number, string>();
  private readonly choices = new LruMap<string, OpenChoice>(waiting);

  constructor(
    private readonly site: Site,
    private readonly parts: LaunchParts,
  ) {}

  async outcomeOf(platform: Platform, launch: Launch): Promise<LaunchOutcome> {
    const { platforms, accounts, scores } = this.parts;
    const { user, message, deployment } = launch;
    const { role } = user;
    if (!role) throw refusal(403, "Only this course's students and instructors can open Seedmark.");
    const course = platforms.courseOf(platform, launch);
    if (!course) {
      if (role !== 'staff') throw refusal(403, 'This course is not connected to Seedmark yet. Tell your instructor.');
      return { kind: 'not-connected', code: platforms.codeFor(platform, launch), site: this.site.url };
    }
    if ('deepLinking' in message) {
      if (role !== 'staff') throw refusal(403, 'Only an instructor can add an assignment to the course.');
      return this.offerChoice({ platform, deployment, settings: message.deepLinking });
    }

    const person = accounts.admit(platform, course, { ...user, role });
    const assignment = new URL(message.link.target).searchParams.get('assignment') ?? undefined;
    scores.saveLink(course.id, message.link, assignment);
    if (role === 'staff') void this.readRoster(platform, course, message.link);
    const token = this.site.people.issueToken(person, { lifetimeMs: sessionMs });
    const routes = assignment
      ? { staff: ['staff', assignment, 'site'], student: ['assignments', assignment] }
      : { staff: ['staff'], student: [] };
    return { kind: 'signed-in', token, route: routes[role] };
  }

  /** Signs the deep linking response. */
  async choose(ticket: string, name: string): Promise<DeepLinkForm> {
    const choice = this.choices.get(ticket);
    const served = choice && (await this.site.catalog.get(name));
    if (!served) throw refusal(404, 'This choice is no longer open. Close this window, and begin again.');
    this.choices.delete(ticket);
    const { platform, deployment, settings } = choice;
    const { title, questions } = served.assignment;
    const scoreMaximum = maxMarkOf(questions);
    const item = {
      type: 'ltiResourceLink',
      title,
      url: `${this.site.url}/lti/launch?assignment=${encodeURIComponent(name)}`,
      lineItem: scoreMaximum > 0 ? { scoreMaximum, label: title, resourceId: name } : undefined,
    };
    const jwt = await this.parts.key.sign({
      iss: platform.clientId,
      aud: platform.issuer,
      nonce: randomSecret(),
      [`${CLAIM}deployment_id`]: deployment,
      [`${CLAIM}message_type`]: 'LtiDeepLinkingResponse',
      [`${CLAIM}version`]: LTI_VERSION,
      [`${DEEP_LINKING_CLAIM}content_items`]: [item],
      [`${DEEP_LINKING_CLAIM}data`]: settings.data,
    });
    return { action: settings.deep_link_return_url, jwt };
  }

  private async offerChoice(choice: OpenChoice): Promise<LaunchOutcome> {
    if (!choice.settings.accept_types.includes('ltiResourceLink'))
      throw refusal(
        400,
        'This place in the course takes no link to a tool. Add Seedmark as an assignment or an activity.',
      );
    const ticket = randomSecret();
    this.choices.set(ticket, choice);
    const assignments = (await this.site.catalog.all()).map(({ name, assignment }) => ({
      id: name,
      title: assignment.title,
    }));
    return { kind: 'pick', ticket, assignments };
  }

  private async readRoster(
    platform: Platform,
    course: ConnectedCourse,
    { id, rosterUrl }: ResourceLink,
  ): Promise<void> {
    const { services, accounts, scores } = this.parts;
    try {
      if (rosterUrl === undefined) throw new Error('The platform does not share its names and roles.');
      const users = await services.roster(platform, rosterUrl, id);
      this.site.stopping.throwIfAborted();
      accounts.admitRoster(platform, course, users);
      this.rosterProblems.delete(course.id);
      scores.compareSoon();
    } catch (error) {
      this.rosterProblems.set(course.id, messageOf(error));
    }
  }
}
