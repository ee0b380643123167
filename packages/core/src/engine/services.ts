import "reflect-metadata/lite";
import { container, type DependencyContainer } from "tsyringe";

/** A container of lazily made services: one for a run, with a child for each context. */
export class Services {
  readonly #container: DependencyContainer;
  readonly #made: unknown[];

  constructor(parent?: Services) {
    this.#container = (parent ? parent.#container : container).createChildContainer();
    this.#made = parent ? parent.#made : [];
  }

  /** The instance for a token, which `create` makes the first time. */
  resolve<Instance>(token: string | symbol, create: () => Instance): Instance {
    if (!this.#container.isRegistered(token)) {
      const instance = create();
      this.#made.push(instance);
      this.#container.register(token, { useFactory: () => instance });
    }
    return this.#container.resolve<Instance>(token);
  }

  /** Disposes of all that was made here and in the children, last made first. */
  async dispose(onError: (error: unknown) => void): Promise<void> {
    for (const made of this.#made.splice(0).reverse()) {
      const service = made as Partial<Disposable & AsyncDisposable> | undefined;
      try {
        await (service?.[Symbol.asyncDispose] ?? service?.[Symbol.dispose])?.call(service);
      } catch (error) {
        onError(error);
      }
    }
  }
}
