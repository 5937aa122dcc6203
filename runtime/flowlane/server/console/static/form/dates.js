// Left alone, the date picker turns the 45th of the 13th month into a day of the next year, and drops what it cannot read.

const TIME = /^([01]?\d|2[0-4])(:?[0-5]\d)?\s*([ap]m)?$/i;

const numbers = (text) => String(text.match(/\d+/g)?.map(Number));

/** Gives a function that lists what is wrong with the dates and times that were typed. */
export function guardDates(container, onChange) {
  const wrong = new Map();
  const guarded = new WeakSet();
  const mark = (input, problem) => {
    if (problem) wrong.set(input, problem);
    else wrong.delete(input);
    input.ariaInvalid = String(Boolean(problem));
    onChange();
  };
  const guard = (input, picker) => {
    const { setDate, config } = picker;
    picker.setDate = (given, ...rest) => {
      if (typeof given !== "string") return wrong.has(input) || setDate(given, ...rest);
      const text = given.trim();
      const [date] = [config.dateFormat, "Y-m-d"].flatMap((format) => {
        const parsed = text && picker.parseDate(text, format);
        return parsed && numbers(picker.formatDate(parsed, format)) === numbers(text) ? [parsed] : [];
      });
      if (text && !date) return mark(input, `“${text}” is not a date. Write it as ${input.placeholder}.`);
      if (date && !picker.isEnabled(date)) return mark(input, `The date “${text}” is too early.`);
      mark(input, null);
      setDate(date ?? "", ...rest);
    };
    picker.calendarContainer.addEventListener("click", ({ target }) => target.dateObj && mark(input, null), true);
  };
  container.addEventListener("focusin", ({ target }) => {
    if (target._flatpickr && !guarded.has(target._flatpickr)) guard(target, target._flatpickr);
    if (target._flatpickr) guarded.add(target._flatpickr);
  });
  container.addEventListener("input", ({ target }) => {
    if (target.id.endsWith("-time")) target.dataset.typed = target.value.trim();
  });
  container.addEventListener("focusout", ({ target }) => {
    const { typed } = target.dataset;
    if (!target.id.endsWith("-time")) return;
    delete target.dataset.typed;
    mark(target, typed && !TIME.test(typed) && `“${typed}” is not a time. Write it as ${target.placeholder}.`);
  });
  return () => [...wrong].filter(([input]) => input.isConnected).map(([, problem]) => problem);
}
