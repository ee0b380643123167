/**
 * Makes `instanceof` hold across copies of this package, since a task package may bring its own.
 * Subclasses that are not branded themselves keep the ordinary prototype check.
 */
export function brand(type: { readonly prototype: object }, name: string): void {
  const mark = Symbol.for(`taskwright.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: { prototype: object }, value: unknown): boolean {
      if (typeof value !== "object" || value === null) return false;
      return this === type ? mark in value : Object.prototype.isPrototypeOf.call(this.prototype, value);
    },
  });
}
