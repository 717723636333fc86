import js from "@eslint/js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    rules: {
      // tsc knows the globals, and checks names against them.
      "no-undef": "off",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Each of these needs a weaker Content-Security-Policy.
      "no-eval": "error",
      "no-new-func": "error",
    },
  },
];
