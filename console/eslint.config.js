import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

const TEXT_STAYS_TEXT = "Text from users, documents and models must never be parsed as HTML.";

export default typescript.config(
  { ignores: ["src/api/schema.d.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    plugins: { "react-hooks": hooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: TEXT_STAYS_TEXT },
        { selector: "MemberExpression[property.name=/^(inner|outer|insertAdjacent)HTML$/]", message: TEXT_STAYS_TEXT },
      ],
    },
  },
);
