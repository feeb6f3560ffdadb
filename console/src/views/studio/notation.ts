/** YAML as the server reads it: `yes`, `010` and a date stay text. */
import { parse, type ScalarTag } from "yaml";

const scalar = (name: string, test: RegExp, resolve: (text: string) => unknown): ScalarTag => ({
  tag: `tag:yaml.org,2002:${name}`,
  default: true,
  test,
  resolve,
});

const SCALARS = [
  scalar("bool", /^(true|false|True|False|TRUE|FALSE)$/, (it) => it.toLowerCase() === "true"),
  scalar("null", /^(null|~|)$/, () => null),
  scalar("float", /^-?(0|[1-9]\d*)(\.\d+)?$/, Number),
];

// With `stringKeys`, a template without quotes is an error, and not a mapping whose key is a mapping.
export const readYaml = (text: string): unknown =>
  parse(text, { schema: "failsafe", customTags: SCALARS, maxAliasCount: 0, stringKeys: true });
