import { capitalise } from './names.ts';

export interface Address {
  /** Before the `@` and without a `+tag`; of an Exchange address, its last `cn`. */
  user: string;
  /** The same without punctuation. */
  plainUser: string;
  /** "example" for `mail.example.co.uk` and for `/o=example/…`. Empty for a public provider, which says nothing. */
  organisation: string;
  isExchange: boolean;
  /** Equal for spellings that reach one mailbox. */
  mailbox: string;
}

const MAX_LENGTH = 320;
const PUBLIC_PROVIDER =
  /^(?:gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|aol|icloud|me|mac|gmx|web|mail|proton(?:mail)?|fastmail|yandex|qq|163|126|earthlink|comcast|att|verizon|sbcglobal|swbell|pacbell|ameritech|optonline|netzero|hushmail|rr|home|juno|excite|netscape|mindspring|compuserve|prodigy|orange|free|wanadoo|t-online|btinternet|libero|virgilio|telia|uol|terra|bol|sympatico|shaw|rogers|cox|charter|bellsouth|bigpond|bluewin|freenet|laposte|sfr|seznam|wp|onet|rambler|rediffmail|naver|daum|hanmail|sina|sohu|zoho|tutanota|posteo|pobox|exchangelabs|first organization)$/;
const SECOND_LEVEL = /^(?:co|com|org|net|ac|edu|gov|gouv|or|ne|go)$/;

const ROBOT =
  /no[._-]?(?:reply|address)|do[._-]?not[._-]?reply|mailer|daemon|postmaster|notif(?:y|ication)|newsletter|announce|bounce|listserv|majordomo|(?:^|[._-])(?:auto|alerts?|bot|robot|cron|root|system|admin|administrator|administration|webmaster|news|updates?|info|support|service|help(?:desk)?|feedback|marketing|offers?|orders?|billing|request|owner)(?:$|[._\d-])/;
const LIST =
  /(?:^|[._-])(?:all|dl|lists?|everyone|team|staff|group|users|devel|dev|discuss|talk|members|employees|worldwide)(?:$|[._-])|-l$/;
const LIST_HOST = /@(?:lists?\.|[a-z]*groups\.)/;

export function readAddress(whole: string): Address {
  const parts = splitAddress(whole.slice(0, MAX_LENGTH));
  return { ...parts, plainUser: parts.user.replace(/[._'-]/g, '') };
}

/** No mailbox is called `.janet` or `j..kean`: an archive made the address from a name. */
export function isMadeUp({ user }: Address): boolean {
  return /^\.|\.\./.test(user);
}

function splitAddress(address: string): Omit<Address, 'plainUser'> {
  if (address.startsWith('/o=')) {
    const user = address.slice(address.lastIndexOf('=') + 1);
    return {
      user,
      organisation: unlessPublic(address.slice(3).split('/', 1)[0]),
      isExchange: true,
      mailbox: address,
    };
  }
  const at = address.lastIndexOf('@');
  if (at < 0) return { user: address, organisation: '', isExchange: false, mailbox: address };
  const user = address.slice(0, at).replace(/(?<=.)\+.*/, '');
  const host = address.slice(at + 1);
  const isGmail = host === 'gmail.com' || host === 'googlemail.com';
  const mailbox = isGmail ? `${user.replaceAll('.', '')}@gmail.com` : `${user}@${host}`;
  return { user, organisation: unlessPublic(registeredName(host)), isExchange: false, mailbox };
}

/** What follows the `@`, or `/o=example` of an Exchange address. Empty where there is neither. */
export function domainOf(address: string): string {
  if (address.startsWith('/o=')) return address.split('/', 2).join('/');
  return address.includes('@') ? address.slice(address.lastIndexOf('@') + 1) : '';
}

/** Anyone can have an account there. */
export function isPublicProvider(domain: string): boolean {
  return domain.includes('.') && PUBLIC_PROVIDER.test(registeredName(domain));
}

function registeredName(host: string): string {
  const labels = host.split('.');
  if (labels.length === 1) return host;
  // In `city.tx.us` the state is part of the suffix.
  if (labels.length > 2 && /\.[a-z]{2}\.us$/.test(host)) return labels.slice(-3, -1).join('.');
  return labels[labels.length - (labels.length > 2 && SECOND_LEVEL.test(labels[labels.length - 2]) ? 3 : 2)];
}

function unlessPublic(organisation: string): string {
  return PUBLIC_PROVIDER.test(organisation) ? '' : organisation;
}

export function looksLikeRobot({ user }: Address): boolean {
  return ROBOT.test(user);
}

export function looksLikeList({ user, mailbox }: Address): boolean {
  return LIST.test(user) || LIST_HOST.test(mailbox);
}

/** "Steven Kean" from `steven.kean@…` and "J. Kean" from `j..kean@…`; empty where the address spells no name. */
export function nameInAddress({ user, isExchange }: Address): string {
  const words = user.split(/[._]+/).filter(Boolean);
  if (
    isExchange ||
    words.length < 2 ||
    words.length > 3 ||
    !words.every((word) => /^\p{L}[\p{L}'-]*$/u.test(word))
  )
    return '';
  return words.map((word) => capitalise(word) + (word.length === 1 ? '.' : '')).join(' ');
}
