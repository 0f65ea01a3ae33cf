import { render } from 'preact';
import { App } from './app';
import { send } from './host';
import './styles/base.css';
import './styles/header.css';
import './styles/toolbar.css';
import './styles/list.css';
import './styles/detail.css';
import './styles/excerpt.css';
import './styles/rounds.css';
import './styles/history.css';
import './styles/flame.css';
import './styles/empty.css';

render(<App />, document.body);
send({ type: 'ready' });
