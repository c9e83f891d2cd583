// Tells a short prompt that says "go on with that" from one that only starts like it.

const LONGEST = 200;

/** These lead into anything. */
const FILLER = /^(?:(?:ok(?:ay)?|alright|great|good|perfect|sorry|so|and|but|now|then|please|pls|let['’]?s)\b\W{0,4})+/;

const YES =
  /^(?:y|yes|yep|yup|yeah|sure|agreed|approved|go (?:ahead|for it|on|with)|do (?:so|all)|proceed|continue|resume|carry on|keep going|(?:sounds|looks) good|lgtm|option \w|\d)\b/;
/** With another object, these verbs make a new request. */
const DO_THAT =
  /^(?:go|do|implement|apply|execute)(?: (?:it|this|that|them|both|(?:the|your|this) (?:plan|fix|changes?)|options?|\d+)\b|\W*$)/;
/** After "ok", these turn the proposal down, or put it off. */
const DEMURS =
  /^(?:no|not|never|don['’]?t|wait|stop|skip|hold|leave|instead|whats?|why|how|where|when|which|who|is|are|was|does|did|do (?:not|nothing|i|we|you))\b/;

export function assents(text: string): boolean {
  if (text.length >= LONGEST) return false;
  const words = text.toLowerCase().replace(/^\W{0,4}/, '');
  const rest = words.replace(FILLER, '');
  if (DEMURS.test(rest)) return false;
  return /^(?:ok(?:ay)?|alright)\b/.test(words) || YES.test(rest) || DO_THAT.test(rest);
}
