const SECRET_NAME =
  /^(key|auth|sig|signature|appid|pwd)$|(api|app|access|auth|secret|private|subscription|license|user)[_-]?key$|secret$|passw(or)?d$|^((access|api|app|auth|bearer|id|oauth|private|refresh|session)[_-]?)?token$/i;

/** Of a query's or a body's field. Narrower than the rule for headers, since `author` and `keyword` are data. */
export const isSecretField = (name: string): boolean => SECRET_NAME.test(name);
