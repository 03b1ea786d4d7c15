import { z } from 'zod';
import { SkeinError } from './errors.ts';

// The window's content security policy forbids the compiled parsers.
z.config({ jitless: true });

/** A setting described once, for the form, the flag and validation. */
export interface Parameter {
  name: string;
  label: string;
  help: string;
  advanced: boolean;
  type: 'string' | 'number' | 'integer' | 'boolean';
  /** Takes several values. */
  list: boolean;
  choices?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
}

interface Described {
  type?: string;
  items?: Described;
  enum?: string[];
  label?: string;
  help?: string;
  advanced?: boolean;
  default?: unknown;
  minimum?: number;
  maximum?: number;
}

/** The fields of a request that carry `.meta({ label, help })`. */
export function describeParameters(schema: z.ZodObject): Parameter[] {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties as Record<string, Described>).flatMap(([name, field]) => {
    if (field.label === undefined) return [];
    const value = field.items ?? field;
    return {
      name,
      label: field.label,
      help: field.help ?? field.label,
      advanced: field.advanced ?? false,
      type: (value.type ?? 'string') as Parameter['type'],
      list: field.type === 'array',
      choices: value.enum,
      default: field.default,
      minimum: value.minimum,
      maximum: value.maximum,
    };
  });
}

/** `spell` names a field as the caller knows it, such as `--from-year` for `fromYear`. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  spell: (field: string) => string = (field) => `“${field}”`,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const subject = path.length > 0 ? `The value of ${spell(String(path[0]))}` : 'The request';
  throw new SkeinError('usage', `${subject} cannot be used (${message.replace(/\.$/, '')}).`);
}
