/** Something that the user said through a tool's result, where no prompt holds it. */
export interface UserWords {
  /** What they typed, or the label that they chose. Empty where they only approved. */
  text: string;
  /** The agent's question that it answers. */
  question?: string;
  /** The agent's words that they took up: a plan, or what the chosen option promised. */
  accepted?: string;
  approvesPlan?: true;
}
