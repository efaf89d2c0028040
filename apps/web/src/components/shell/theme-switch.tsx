"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useState } from "react";
import { THEME_COOKIE, THEMES, type Theme } from "@/lib/theme.ts";
import { Button } from "../ui/button.tsx";

const ICONS = { system: Monitor, light: Sun, dark: Moon };

export function ThemeSwitch({ initial }: { initial: Theme }) {
  const [theme, setTheme] = useState(initial);
  const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? "system";
  const Icon = ICONS[theme];
  const change = () => {
    document.documentElement.dataset.theme = next;
    // biome-ignore lint/suspicious/noDocumentCookie: Safari has no cookie store on plain HTTP
    document.cookie = `${THEME_COOKIE}=${next}; Path=/; Max-Age=31536000; SameSite=Lax`;
    setTheme(next);
  };
  const label = `Theme: ${theme}. Switch to ${next}`;
  return (
    <Button variant="ghost" aria-label={label} title={label} onClick={change}>
      <Icon />
    </Button>
  );
}
