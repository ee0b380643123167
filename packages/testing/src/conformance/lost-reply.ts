import { type DeclaredContext, Task, TryAgainLater } from "@taskwright/core";

type Definition = Task["definition"];
type Renderer = Extract<Definition["render"], (...args: never[]) => unknown>;

/** Lets one write of a task go through and then reports it as failed, as when a reply is lost on the way back. */
export class LostReply {
  happened = false;

  /** It goes in after the context's own `prepare`, which may swap tasks for others. */
  inject(context: DeclaredContext, chosen: Task): DeclaredContext {
    const { definition } = context;
    const prepare: typeof definition.prepare = async (ctx, tasks) =>
      ((await definition.prepare?.(ctx, tasks)) ?? tasks).map((task) =>
        task.original === chosen.original
          ? new Task(this.#lossy(task.definition), task.name, task.spec, task.options, task.original)
          : task,
      );
    return { ...context, definition: { ...definition, prepare } };
  }

  #lossy(definition: Definition): Definition {
    const { render } = definition;
    const renderers = Object.entries(typeof render === "function" ? { default: render } : render);
    return { ...definition, render: Object.fromEntries(renderers.map(([name, each]) => [name, this.#losing(each)])) };
  }

  #losing(render: Renderer): Renderer {
    return async (ctx, task) => {
      const state = await render(ctx, task);
      if (this.happened) return state;
      this.happened = true;
      throw new TryAgainLater("the reply to the write was lost");
    };
  }
}
