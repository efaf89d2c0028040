export const TEST_CASES = `{
  "version": 1,
  "cases": [
    {
      "id": "first-case",
      "title": "{{what this case shows}}",
      "command": "{{a command that exits with 0 when it passes}}",
      "scope": "core",
      "depends_on": []
    }
  ]
}
`;
