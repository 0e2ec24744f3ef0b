// Run from the project's root, with --config, so that it reaches the tests too.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names come from strangers, so set textContent.",
}));

export default typescript.config(js.configs.recommended, typescript.configs.strict, {
  rules: { "no-restricted-properties": ["error", ...markup], eqeqeq: "error" },
});
