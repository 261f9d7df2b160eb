import { addAuditCommand } from './authoring/audit-command.js';
import type { Cli } from './command.js';

export function addAuthoringCommands(cli: Cli): void {
  addAuditCommand(cli);
}
