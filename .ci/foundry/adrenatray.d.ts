// What the module adds to Foundry's types, and the part of the feed (docs/feed.md) that it reads.

export {};

declare global {
  interface TrayRoll {
    ref: string | null;
    title: string;
    name: string;
    dice: { shape: string; face: number | null }[];
    result: string;
    alarm: string;
    lines: string[];
    sources: string[];
    picture: string | null;
  }

  interface TrayEvent {
    type: "roll" | "mended" | "undone";
    id: number;
    time: number;
    campaign: string;
    roll: TrayRoll | null;
  }

  /** Kept in a term's options, which go with it into the chat. */
  interface TermNote {
    real: number;
    typed: boolean;
    pictures: string[];
    shownUnasked?: boolean;
  }

  interface SettingConfig {
    "adrenatray.link": string;
    "adrenatray.strays": boolean;
    "core.messageMode": string; // Foundry 14 has no published types
  }

  interface FlagConfig {
    ChatMessage: { adrenatray?: { subject?: string; madeUp?: number; typed?: boolean; pictures?: string[] } };
  }
}
