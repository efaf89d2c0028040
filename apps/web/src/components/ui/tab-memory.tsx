"use client";

import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";

/** Another repository may be served on this port later, and must not get this one's drafts. */
const Project = createContext("");

export function TabMemoryProvider({ project, children }: { project: string; children: ReactNode }) {
  return <Project value={project}>{children}</Project>;
}

export interface TabMemory {
  get(name: string): string | undefined;
  /** Undefined forgets it. */
  set(name: string, value: string | undefined): void;
}

/** Text that outlasts a page and a reload, until the browser's tab is closed. */
export function useTabMemory(scope: string): TabMemory {
  const project = use(Project);
  return useMemo(() => {
    const key = (name: string) => JSON.stringify([project, scope, name]);
    return {
      get: (name) => sessionStorage.getItem(key(name)) ?? undefined,
      set(name, value) {
        sessionStorage.removeItem(key(name));
        try {
          if (value !== undefined) sessionStorage.setItem(key(name), value);
        } catch {
          // The storage is full. The text is still in its field.
        }
      },
    };
  }, [project, scope]);
}

/** A choice that is still made when one comes back to the page. */
export function useRememberedChoice<Name extends string>(scope: string, names: readonly Name[], first: Name) {
  const memory = useTabMemory(scope);
  const [chosen, setChosen] = useState<string>(first);
  useEffect(() => setChosen(memory.get("choice") ?? first), [memory, first]);
  const choose = (name: Name) => {
    memory.set("choice", name);
    setChosen(name);
  };
  return [names.find((name) => name === chosen) ?? first, choose] as const;
}
