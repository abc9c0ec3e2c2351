tables = {'registers': files('registers.td')}
