import { unionOf } from '../../core/patterns.ts';

const TEXT = String.raw`(?:"{3}\s*([^"]{8,300})|"([^"\n]{8,300})"|'([^'\n]{8,300})'|\x60([^\x60$]{8,300})\x60)`;
const NAME = String.raw`["'\x60]([a-z][\w:-]*)[^"'\x60\n]{0,80}["'\x60]`;

/** Each captures a command's name, if it is there, and then its help. */
const COMMAND = unionOf(
  'g',
  // Use: "sync [flags]", Short: "…", and the same as name and description.
  new RegExp(
    String.raw`\b(?:Use|Name|command):\s+${NAME},\s[^{}]{0,200}?\b(?:Short|Usage|describe|description):\s+${TEXT}`,
  ),
  // .command("sync").description("…") and Command::new("sync").about("…").
  new RegExp(
    String.raw`(?:\.command|\.name|new Command|Command::new|with_name)\(${NAME}\)(?:\s*\.(?:\w*alias\w*|version|author|usage)\(.*\))*\s*\.(?:description|about|summary)\(\s*${TEXT}`,
  ),
  // .command("sync", "…") and add_parser("sync", help="…").
  new RegExp(String.raw`(?:\.command|\.add_parser)\(\s*${NAME},\s*(?:(?:help|description)=)?${TEXT}`),
  new RegExp(
    String.raw`(?:ArgumentParser\([^()]{0,120}?description=|\.command\((?:short_)?help=|\n {4}help = |\$description = |setDescription\(|#\[(?:command|clap)\([^()]{0,120}?about = |\bprogram\s*\.description\(|\bShort:\s+)()${TEXT}`,
  ),
);

export interface CommandHelp {
  /** Empty where the code does not give it beside the help. */
  name: string;
  help: string;
}

/** The command-line commands that a source file defines, with their one line of help. */
export function commandsIn(text: string): CommandHelp[] {
  return Array.from(text.matchAll(COMMAND), (match) => {
    const [name = '', help = ''] = match.slice(1).filter((group) => group !== undefined);
    return { name, help };
  });
}
