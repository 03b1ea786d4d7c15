/** What the filter `mail` can ask of a message's sender and recipients. Stored filters hold these names. */
export const MAIL_ROUTE_NAMES = ['outbound', 'inbound', 'internal', 'private', 'counsel'] as const;
export type MailRoute = (typeof MAIL_ROUTE_NAMES)[number];

/** Each follows the word “mail”. */
export const MAIL_ROUTES: Record<MailRoute, string> = {
  outbound: 'that left the organisation',
  inbound: 'that came from outside',
  internal: 'that stayed inside',
  private: 'to private accounts',
  counsel: 'with counsel',
};
