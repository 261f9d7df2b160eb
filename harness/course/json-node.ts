import type { Place, Problem } from '../model/problem.js';

/** What the nodes of one file share. */
export interface SpecFile {
  path: string;
  problems: Problem[];
  /** The line of each member of each object and array. */
  lines: Map<unknown, Map<PropertyKey, number>>;
  /** The objects from which `drop` has removed an invalid field. */
  damaged: Set<unknown>;
}

type Item<T> = T extends readonly (infer Element)[] ? Element : never;

/** A value of a spec together with its line, so that whoever reads it can report a problem there. */
export class JsonNode<T> {
  constructor(
    readonly value: T,
    readonly line: number,
    private readonly file: SpecFile,
  ) {}

  get place(): Place {
    return { file: this.file.path, line: this.line };
  }

  /** A member. One that is absent has the line of its parent. */
  at<Key extends keyof T>(key: Key): JsonNode<T[Key]> {
    return new JsonNode(this.value[key], this.file.lines.get(this.value)?.get(key) ?? this.line, this.file);
  }

  optional<Key extends keyof T>(key: Key): JsonNode<NonNullable<T[Key]>> | undefined {
    return this.value[key] === undefined ? undefined : (this.at(key) as JsonNode<NonNullable<T[Key]>>);
  }

  /** The items of a member that is a list; none if it is absent. */
  itemsOf<Key extends keyof T>(key: Key): JsonNode<Item<T[Key]>>[] {
    const list = this.at(key) as JsonNode<Item<T[Key]>[]>;
    return list.value?.map((_, index) => list.at(index)) ?? [];
  }

  /** The members of an object or array, whatever their type. */
  members(): [key: PropertyKey, member: JsonNode<unknown>][] {
    const keys = [...(this.file.lines.get(this.value)?.keys() ?? [])];
    return keys.map((key) => [key, this.at(key as keyof T)]);
  }

  /** Which of these fields are there. */
  present<Key extends keyof T>(keys: readonly Key[]): Key[] {
    return keys.filter((key) => this.value[key] !== undefined);
  }

  report(message: string): void {
    this.file.problems.push({ place: this.place, message });
  }

  /** Reports each of these fields that is there. The message is the field's name followed by `reason`. */
  refuse(keys: readonly (keyof T & string)[], reason: string): void {
    for (const key of this.present(keys)) this.at(key).report(`"${key}" ${reason}`);
  }

  /** Refuses every field but these. */
  refuseAllBut(keys: readonly string[], reason: string): void {
    const others = Object.keys(this.value as object).filter((key) => !keys.includes(key));
    this.refuse(others as (keyof T & string)[], reason);
  }

  /** False once `drop` has removed a field. A field that then seems to be missing has most likely been reported. */
  get isWhole(): boolean {
    return !this.file.damaged.has(this.value);
  }

  /** Removes an invalid field, so that the other fields have their declared types and can still be checked. */
  drop(key: keyof T): void {
    delete this.value[key];
    this.file.damaged.add(this.value);
  }
}
