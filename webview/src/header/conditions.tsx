import type { Header } from '../../../server/src/protocol/panel';

export function Conditions({ header }: { readonly header: Header }) {
  return (
    <table class="conditions" aria-label="Files and conditions">
      <thead>
        <tr>
          <td />
          {header.sides.map((side) => (
            <th key={side} scope="col">
              {side}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {header.conditions.map(({ label, values, differs }) => (
          <tr key={label} class={differs ? 'strong' : undefined}>
            <th scope="row">
              {label}
              {differs && ' (differs)'}
            </th>
            {values.map((value, index) => (
              <td key={index} colSpan={values.length === 1 ? header.sides.length : 1}>
                {value}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
