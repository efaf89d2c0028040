import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell.tsx";
import { THEME_COOKIE, toTheme } from "@/lib/theme.ts";
import "./globals.css";

export const dynamic = "force-dynamic";
export const metadata: Metadata = { title: { template: "%s · whytrail", default: "whytrail" } };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = toTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <head>
        {/* Metadata can arrive late, and a browser would by then have asked for /favicon.ico. */}
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>
        <Shell theme={theme}>{children}</Shell>
      </body>
    </html>
  );
}
