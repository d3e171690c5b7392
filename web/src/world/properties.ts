// The part of `World` that gets and sets one property of a collider.

import { Property } from "../../generated/world/raw.js";
import { args, type Arguments } from "../arguments.js";
import type { Id } from "../geometry.js";
import { results, type Results } from "../results.js";
import type { ColliderSettings } from "./collider.js";
import { Link } from "./link.js";

const NUMBERS = [
  "angle", "angularVelocity", "mass", "density", "friction", "bounciness", "linearDamping", "angularDamping",
  "gravityScale", "surfaceSpeed",
] as const;
const FLAGS = ["fixed", "sensor", "enabled", "rotationLocked"] as const;

type NumberSettings = Required<Pick<ColliderSettings, (typeof NUMBERS)[number]>>;
type FlagSettings = Required<Pick<ColliderSettings, (typeof FLAGS)[number]>>;

/** A number has calls such as `mass` and `setMass`, and a flag `isFixed` and `setFixed`. */
type Accessors = { [Name in keyof NumberSettings]: (id: Id) => number } & {
  [Name in keyof NumberSettings as `set${Capitalize<Name>}`]: (id: Id, value: number) => void;
} & { [Name in keyof FlagSettings as `is${Capitalize<Name>}`]: (id: Id) => boolean } & {
  [Name in keyof FlagSettings as `set${Capitalize<Name>}`]: (id: Id, value: boolean) => void;
};

/** @internal Starts the arguments of a call about one collider or joint. */
export function about(id: Id): Arguments {
  return args().id("id", id);
}

function capitalize<Name extends string>(name: Name): Capitalize<Name> {
  return (name[0].toUpperCase() + name.slice(1)) as Capitalize<Name>;
}

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type
   -- the static block defines what the interface declares */
export interface Properties extends Accessors {}

export abstract class Properties {
  /** @internal */
  protected readonly link = new Link();

  /** @internal */
  protected getProperty(id: Id, property: Property): Results {
    return results(this.link.forReading(about(id)).get(property));
  }

  /** @internal */
  protected setProperty(property: Property, list: Arguments): void {
    results(this.link.forWriting(list).set(property));
  }

  static {
    for (const name of NUMBERS) {
      const property = Property[capitalize(name)];
      this.prototype[name] = function (id) {
        return this.getProperty(id, property).number();
      };
      this.prototype[`set${capitalize(name)}`] = function (id, value) {
        this.setProperty(property, about(id).number(name, value));
      };
    }
    for (const name of FLAGS) {
      const property = Property[capitalize(name)];
      this.prototype[`is${capitalize(name)}`] = function (id) {
        return this.getProperty(id, property).flag();
      };
      this.prototype[`set${capitalize(name)}`] = function (id, value) {
        this.setProperty(property, about(id).flag(value));
      };
    }
  }
}
